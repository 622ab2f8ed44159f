<level name="Escort" description="See the freighter Halcyon through three ambushes to the gate."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="parts/warships.xml"/>
  <Include file="parts/rocks.xml"/>

  <Mission>
    <Message text="Halcyon: We are slow and unarmed. Open your throttle and stay close."/>
    <Protect entity="Halcyon">
      <Reach entity="Halcyon" mark="gate" radius="60" text="See her to the gate"/>
    </Protect>
    <Message text="Halcyon: We are at the gate. Close up, and we jump together."/>
    <Reach mark="Halcyon" radius="150" text="Rejoin her for the jump"/>
    <Win text="Halcyon is safe."/>

    <!-- The ambushes keep to the clock, so raiders that are left alive add up. -->
    <When>
      <Elapsed seconds="8"/>
      <Message text="Halcyon: Raiders, ahead and to the left!"/>
      <Spawn prefab="plunderer" count="2" mark="Halcyon" position="1100 200 -700" rotation.y="-150"/>
      <Elapsed seconds="40"/>
      <Message text="Halcyon: Three more, on the right!"/>
      <Spawn prefab="plunderer" count="3" mark="Halcyon" position="500 300 1300" rotation.y="100"/>
      <Elapsed seconds="45"/>
      <Message text="Halcyon: Behind us, and two are after you!"/>
      <Spawn prefab="plunderer" count="3" mark="Halcyon" position="-1000 250 200"/>
      <Spawn prefab="hunter" count="2" mark="Halcyon" position="-900 350 -400"/>
    </When>

    <When>
      <Destroyed entity="Halcyon"/>
      <Lose text="Halcyon is lost, with all her cargo."/>
    </When>
  </Mission>

  <!-- Raiders, under orders from the start. -->
  <Prefab name="plunderer" prefab="raider"><Order task="attack" target="Halcyon"/></Prefab>
  <Prefab name="hunter" prefab="raider" tint="#ffb020"><Order task="attack" target="player"/></Prefab>

  <PhysicsEntity name="player" prefab="player-defender" position="-50 12 34"/>

  <TargetController name="haul" maxSpeed="22" maxForce="300000" maxSideForce="150000" maxTorque="4000000" loop="false">
    <Target position="3300 0 0" radius="20"/>
    <Target position="4200 0 0"/>
  </TargetController>
  <PhysicsEntity name="Halcyon" prefab="freighter" controller="haul" velocity.x="22">
    <Team name="fleet"/>
    <Health points="3600"/>
    <Debris prefab="scrap" count="30" speed="10 40"/>
  </PhysicsEntity>

  <PhysicsEntity name="gate" prefab="gate" position="3300 0 0" scale="3"/>

  <!-- A reef under the lane. -->
  <Scatter count="700" shape="box" size="4600 260 2400" position="1700 -230 0" scale="4 34" spin="0 6">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>

  <Sky seed="23" color="#24307c" accent="#9a4cc8"/>
  <Sun direction="-0.25 0.5 0.8"/>
  <Entity name="Thalassa" position="42000 -9000 -24000" rotation.z="20">
    <Planet kind="ocean" radius="21000" seed="3"/>
  </Entity>
</level>
