<level name="Dogfight" description="Three waves of raiders, the last with their leader."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="parts/warships.xml"/>
  <Include file="parts/rocks.xml"/>

  <Mission>
    <Message text="Vega: Two scouts ahead. Put your nose on the lead marker and fire."/>
    <Spawn prefab="raider" count="2" group="scouts" position="1300 60 0" rotation.y="180"/>
    <Destroyed group="scouts" text="Destroy the scouts"/>

    <Message text="Vega: More of them, high on the right. Missiles follow your lock."/>
    <Elapsed seconds="4"/>
    <Spawn prefab="raider" count="4" group="pack" position="900 400 1300" rotation.y="120"/>
    <GiveOrder entity="Vega" task="attack"/>
    <Destroyed group="pack" text="Destroy the pack"/>

    <Message text="Vega: Catch your breath. The hull mends while nothing hits it."/>
    <Elapsed seconds="8"/>
    <Message text="Vega: That's Redjack, with his guard. Keep moving!"/>
    <Spawn prefab="raider" count="4" group="guard" position="-1000 -200 -1200" rotation.y="-50"/>
    <Spawn prefab="ace" name="Redjack" position="-1300 -100 -1500" rotation.y="-50"/>
    <All>
      <Destroyed group="guard" text="Destroy the guard"/>
      <Destroyed entity="Redjack"/>
    </All>

    <GiveOrder entity="Vega" task="guard" target="player"/>
    <Route gates="gate" radius="40" text="Fly home through the gate"/>
    <Win text="The belt is clear."/>

    <When>
      <Destroyed entity="Vega"/>
      <Message text="Vega has bailed out. You are on your own."/>
    </When>
  </Mission>

  <!-- The leader is a raider with a better pilot, who wants only the player. -->
  <AttackController name="ace" skill="0.55" target="player" maxForce="45000" maxSideForce="25000" maxTorque="16000" maxSpeed="90"/>
  <Prefab name="ace" prefab="raider" controller="ace" tint="#ffb020">
    <Health points="300"/>
  </Prefab>

  <PhysicsEntity name="player" prefab="player-defender"/>

  <!-- A poor shot, so that the kills are the player's. -->
  <AttackController name="wingman" skill="0.1" maxForce="35000" maxSideForce="20000" maxTorque="12000" maxSpeed="80"/>
  <PhysicsEntity name="Vega" prefab="defender" controller="wingman" position="14 2 20" tint="#2f8cff">
    <Order task="guard" target="player"/>
    <Trail position="-3.9 -0.3 0"/>
  </PhysicsEntity>

  <PhysicsEntity name="gate" prefab="gate" position="-250 0 0" scale="2"/>

  <Scatter count="500" radius="1500" position="400 0 0" scale="4 26" speed="0 1" spin="0 8" clearance="120" seed="4">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>

  <Sky seed="5" color="#5a1c4c" accent="#e0602c"/>
  <Sun direction="-0.2 0.4 -0.9" color="#ffe2c4"/>
  <Entity name="Rime" position="30000 -13000 17000">
    <Planet kind="rocky" radius="15000" seed="7" color="#8494a8" accent="#343c4c" atmosphereColor="#70b0ff"/>
  </Entity>
</level>
