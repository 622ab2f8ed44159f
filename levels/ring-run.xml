<level name="Ring run" description="Two laps through the rocks, against three rivals."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="parts/ships.xml"/>
  <Include file="parts/rocks.xml"/>

  <Mission>
    <Message text="Open the throttle. The race is on when you cross the gold gate."/>
    <Route gates="start" radius="30" text="Cross the starting line"/>
    <Message text="Go! Boost on the straights." seconds="3"/>
    <Route gates="g1 g2 g3 g4 g5 g6 g7 g8 g9 start" radius="30" laps="2"
           rivals="Kestrel Merlin Harrier" text="Finish first"/>
    <Win text="First across the line."/>
  </Mission>

  <!-- The rivals wait until the route orders them off. Raise their speeds for a harder race. -->
  <PilotController name="novice" maxSpeed="62" maxForce="40000" maxSideForce="35000" maxTorque="20000"/>
  <PilotController name="regular" maxSpeed="70" maxForce="40000" maxSideForce="35000" maxTorque="20000"/>
  <PilotController name="champion" maxSpeed="78" maxForce="45000" maxSideForce="40000" maxTorque="20000"/>

  <PhysicsEntity name="player" prefab="fighter" controller="flight" position="-130 0 0"/>
  <PhysicsEntity name="Kestrel" prefab="fighter" controller="champion" position="45 8 -22" tint="#c45cff">
    <Trail position="-3.9 -0.3 0" color="#c45cff"/>
  </PhysicsEntity>
  <PhysicsEntity name="Merlin" prefab="fighter" controller="regular" position="60 8 22" tint="#35d07f">
    <Trail position="-3.9 -0.3 0" color="#35d07f"/>
  </PhysicsEntity>
  <PhysicsEntity name="Harrier" prefab="fighter" controller="novice" position="75 -14 -16" tint="#ffd23a">
    <Trail position="-3.9 -0.3 0" color="#ffd23a"/>
  </PhysicsEntity>

  <!-- The course: 4.8 km, turning left. -->
  <Prefab name="ring" prefab="gate" scale="1.5"/>
  <PhysicsEntity name="start" prefab="ring" position="0 0 0" tint="#ffd23a"/>
  <PhysicsEntity name="g1" prefab="ring" position="450 20 -40" rotation.y="15"/>
  <PhysicsEntity name="g2" prefab="ring" position="850 110 -260" rotation.y="50"/>
  <PhysicsEntity name="g3" prefab="ring" position="960 40 -700" rotation.y="100"/>
  <PhysicsEntity name="g4" prefab="ring" position="680 -90 -1060" rotation.y="160"/>
  <PhysicsEntity name="g5" prefab="ring" position="220 -40 -1000" rotation.y="175"/>
  <PhysicsEntity name="g6" prefab="ring" position="-180 120 -1150" rotation.y="-180"/>
  <PhysicsEntity name="g7" prefab="ring" position="-640 90 -960" rotation.y="-130"/>
  <PhysicsEntity name="g8" prefab="ring" position="-760 -40 -500" rotation.y="-80"/>
  <PhysicsEntity name="g9" prefab="ring" position="-480 -30 -90" rotation.y="-35"/>

  <!-- Boulders to thread between, and rubble for the sense of speed. -->
  <Scatter count="260" shape="ring" position="100 0 -560" innerRadius="250" radius="1400" thickness="420" scale="12 42" spin="0 4" clearance="70">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>
  <Scatter count="1200" shape="ring" position="100 0 -560" innerRadius="150" radius="1600" thickness="420" scale="2 7" spin="0 15" clearance="70" seed="2">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>

  <Sky seed="11" color="#1c4a8c" accent="#19b5a5"/>
  <Sun direction="-0.3 0.45 0.85" color="#fff1dc"/>
  <Entity name="Aurel" position="52000 -3000 -26000" rotation="22 0 14">
    <Planet kind="gas" radius="13000" seed="4" color="#d9a867" accent="#8a4a2c" rings="1.4 2.3"/>
  </Entity>
</level>
