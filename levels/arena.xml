<level name="Arena" description="Eight ships, each for itself. Alone against stand-ins, or online."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="parts/warships.xml"/>
  <Include file="parts/rocks.xml"/>

  <Mission clock="false">
    <Message text="Every ship is an enemy. Use the rocks for cover." seconds="4"/>
    <Contest points="8" seconds="300" text="First to eight"/>
    <Win text="The arena is yours."/>
  </Mission>

  <Scoreboard/>
  <Respawn seconds="3" place="furthest"/>

  <Player entity="Ember" standIn="regular"/>
  <Player entity="Cobalt" standIn="regular"/>
  <Player entity="Jade" standIn="novice"/>
  <Player entity="Orchid" standIn="ace"/>
  <Player entity="Saffron" standIn="novice"/>
  <Player entity="Coral" standIn="regular"/>
  <Player entity="Frost" standIn="novice"/>
  <Player entity="Lagoon" standIn="regular"/>

  <AttackController name="novice" skill="0.05" maxForce="34000" maxSideForce="16000" maxTorque="10000" maxSpeed="75"/>
  <AttackController name="regular" skill="0.2" maxForce="38000" maxSideForce="22000" maxTorque="13000" maxSpeed="85"/>
  <AttackController name="ace" skill="0.4" maxForce="45000" maxSideForce="28000" maxTorque="16000" maxSpeed="95"/>

  <Prefab name="duellist" prefab="defender" controller="flight weapons">
    <Health points="200" repair="15" repairDelay="6" impactDamage="0.6"/>
    <Launcher prefab="missile" position="3 -3 0" ammo="1"/>
  </Prefab>

  <!-- A team of its own makes each ship the enemy of all the others. -->
  <Group name="ships">
    <PhysicsEntity name="Ember" prefab="duellist" position="-850 -40 0" rotation.y="14" tint="#ff7a1a">
      <Team name="Ember"/><Trail position="-3.9 -0.3 0" color="#ff7a1a"/>
    </PhysicsEntity>
    <PhysicsEntity name="Cobalt" prefab="duellist" position="850 -40 0" rotation.y="-166" tint="#2f8cff">
      <Team name="Cobalt"/><Trail position="-3.9 -0.3 0" color="#2f8cff"/>
    </PhysicsEntity>
    <PhysicsEntity name="Jade" prefab="duellist" position="0 -40 850" rotation.y="104" tint="#35d07f">
      <Team name="Jade"/><Trail position="-3.9 -0.3 0" color="#35d07f"/>
    </PhysicsEntity>
    <PhysicsEntity name="Orchid" prefab="duellist" position="0 -40 -850" rotation.y="-76" tint="#c45cff">
      <Team name="Orchid"/><Trail position="-3.9 -0.3 0" color="#c45cff"/>
    </PhysicsEntity>
    <PhysicsEntity name="Saffron" prefab="duellist" position="-600 60 600" rotation.y="59" tint="#ffd23a">
      <Team name="Saffron"/><Trail position="-3.9 -0.3 0" color="#ffd23a"/>
    </PhysicsEntity>
    <PhysicsEntity name="Coral" prefab="duellist" position="600 60 -600" rotation.y="-121" tint="#ff4f6d">
      <Team name="Coral"/><Trail position="-3.9 -0.3 0" color="#ff4f6d"/>
    </PhysicsEntity>
    <PhysicsEntity name="Frost" prefab="duellist" position="600 60 600" rotation.y="149" tint="#bfefff">
      <Team name="Frost"/><Trail position="-3.9 -0.3 0" color="#bfefff"/>
    </PhysicsEntity>
    <PhysicsEntity name="Lagoon" prefab="duellist" position="-600 60 -600" rotation.y="-31" tint="#19d5c5">
      <Team name="Lagoon"/><Trail position="-3.9 -0.3 0" color="#19d5c5"/>
    </PhysicsEntity>
  </Group>

  <!-- A great rock in a hoop of light, with boulders round it and a disc of rubble beyond. -->
  <Mesh name="core" primitive="asteroid" seed="21" radius="70" color="#6b5f66"/>
  <PhysicsModel name="core" type="static"><Hull mesh="core"/></PhysicsModel>
  <PhysicsEntity name="core" mesh="core" physicsModel="core"/>
  <Mesh name="hoop" primitive="torus" radius="150" tubeRadius="1.6" color="#101418" glow="#ff9a3c"/>
  <Entity mesh="hoop" rotation="12 0 78"/>
  <Mesh name="rim" primitive="torus" radius="1000" tubeRadius="4" color="#101418" glow="#38c8ff"/>
  <Entity mesh="rim" rotation="0 0 90"/>

  <Scatter count="90" radius="750" innerRadius="190" scale="12 34" spin="0 4" clearance="80" seed="3">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>
  <Scatter count="330" shape="ring" innerRadius="720" radius="1400" thickness="160" scale="3 14" spin="0 12" clearance="80" seed="5">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>

  <Sky seed="23" color="#2a1c66" accent="#d0488c"/>
  <Sun direction="-0.55 0.45 0.7" color="#fff0e0"/>
  <Entity name="Tethys" position="46000 -9000 -30000" rotation="18 0 -16">
    <Planet kind="gas" radius="14000" seed="9" color="#7fb4d8" accent="#2c4a8a" rings="1.35 2.1"/>
  </Entity>
</level>
