<level name="Lantern Station" nameplates="marked"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../level.xsd">
  <Include file="common.xml"/>
  <Include file="station.xml"/>
  <Music file="campaign/waltz.ogg"/>

  <Gauge label="Emberite" value="ore" text="${ore} t" test="ore > 0" color="#ffa030"/>
  <Gauge label="Credits" value="credits"/>
  <Sound name="till" like="gate" pitch="2" volume="0.6"/>

  <Mission clock="false">
    <Message speaker="Odile" text="Lantern to miner: the bay is in the hub, and it is yours. Come in slowly, nose first."/>
    <Docked with="Lantern" text="Dock in the station's hub"/>

    <Menu speaker="Odile" title="${ore} tonnes"
          text="${ore > 12 ? 'More than I asked for, and scorch marks to match.' : 'Just what I asked for.'} My crew will have it aboard Halcyon within the hour.">
      <Item text="Sell it all for ${ore * price} credits">
        <Set name="credits" to="credits + ore * price"/>
        <Set name="ore" to="0"/>
        <Play sound="till"/>
      </Item>
    </Menu>

    <Menu speaker="Odile" title="The workshop"
          text="Redjack's carrier, the Magpie, sits between the gate and Rime. You can sink her, or you can slip Halcyon past her. There is time to fit out for one. You have ${credits} credits.">
      <Item text="Torpedoes, 250: sink the Magpie" test="upgrade == 'none' and credits >= 250" stay="true">
        <Set name="upgrade" to="'torpedoes'"/>
        <Set name="credits" to="credits - 250"/>
        <Play sound="till"/>
      </Item>
      <Item text="Rapid guns and a wingman, 250: run the blockade" test="upgrade == 'none' and credits >= 250" stay="true">
        <Set name="upgrade" to="'guns'"/>
        <Set name="credits" to="credits - 250"/>
        <Play sound="till"/>
      </Item>
      <Item text="Hull plate, 50 (${plates} fitted)" test="upgrade != 'none' and credits >= 50" stay="true">
        <Set name="plates" to="plates + 1"/>
        <Set name="credits" to="credits - 50"/>
        <Play sound="till"/>
      </Item>
      <Item text="Undock${upgrade == 'none' ? '' : ' with the ' + upgrade}" test="upgrade != 'none' or credits &lt; 250"/>
    </Menu>

    <Checkpoint/>
    <Message speaker="Odile" text="Back out gently, and take the gate. Halcyon will follow you through. Bring her home."/>
    <Route gates="gate" radius="58" text="Back out, and jump through the gate"/>
    <GoTo file="blockade.xml"/>
  </Mission>

  <PhysicsEntity name="player" prefab="miner" position="0 30 -60"/>
  <PhysicsEntity prefab="freighter" position="480 -30 130" rotation.y="160"><Nameplate text="Halcyon"/></PhysicsEntity>
  <PhysicsEntity name="gate" prefab="gate" position="-200 0 260" rotation.y="15" scale="3"/>
</level>
