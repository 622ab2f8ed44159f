<!-- What every level of the campaign shares: its progress, its cast, and the player's ship. -->
<level xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../level.xsd">
  <Include file="../parts/warships.xml"/>
  <Include file="../parts/rocks.xml"/>

  <Variable name="price" value="25"/>
  <Variable name="ore" value="0" keep="game"/>
  <Variable name="credits" value="0" keep="game"/>
  <Variable name="upgrade" value="none" keep="game"/>
  <Variable name="plates" value="0" keep="game"/>

  <Speaker name="Odile" portrait="campaign/odile.svg"/>
  <Speaker name="Tock" portrait="campaign/tock.svg"/>
  <Speaker name="Vega" portrait="campaign/vega.svg"/>
  <Speaker name="Redjack" portrait="campaign/redjack.svg"/>

  <!-- The hull mends only in a real lull. -->
  <Prefab name="miner" prefab="defender" controller="flight weapons">
    <Health repair="15" repairDelay="10"/>
  </Prefab>

  <AttackController name="hunt" skill="0.4" target="player" revenge="0" maxForce="32000" maxSideForce="14000" maxTorque="9000" maxSpeed="75"/>
  <Prefab name="hunter" prefab="raider" controller="hunt"/>
</level>
