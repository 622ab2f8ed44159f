<level name="Fleet" description="A thousand ships. Cut through the swarm and sink its three command ships."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="parts/warships.xml"/>

  <Mission>
    <Message speaker="Vega" text="We can't hold that many for long. Their command ships are behind them."/>
    <Message speaker="Vega" text="Don't stop to fight. Boost through, and we'll stay on your wing."/>
    <Destroyed group="command" text="Destroy the command ships"/>
    <Elapsed seconds="3" text=""/>
    <Win text="With nobody to lead it, the swarm scatters."/>

    <When>
      <Until test="350 > count(line)"/>
      <Message speaker="Vega" text="The line is thinning. Hurry!"/>
      <Until test="250 > count(line)"/>
      <Lose text="The line has broken."/>
    </When>
  </Mission>

  <Gauge label="Our line" value="count(line)" min="249" max="495" color="#48c8ff"/>
  <Gauge label="Raiders" value="count(raider)" color="#ff6a3a"/>

  <!-- Our side: you, four on your wing, and a line of light fighters that is slowly losing. -->
  <WingController name="lead" group="flight"/>
  <PhysicsEntity name="player" prefab="player-defender" controller="flight weapons lead" position="-1050 60 0">
    <Shield points="100" recharge="20"/>
  </PhysicsEntity>

  <AttackController name="defend" skill="0.35" maxForce="35000" maxSideForce="16000" maxTorque="12000" maxSpeed="90"/>
  <Prefab name="picket" prefab="fighter" controller="defend" tint="#2f8cff">
    <Team name="fleet"/>
    <Health points="40"/>
    <Gun position="3 -0.55 0" rate="4" speed="500" damage="2.5" spread="0.5" color="#48c8ff"/>
    <Debris prefab="scrap" count="3"/>
    <Trail position="-3.9 -0.3 0"/>
  </Prefab>
  <Prefab name="wingman" prefab="picket">
    <Health points="160" repair="4"/>
    <Gun position="3 -0.55 0" rate="4" speed="500" damage="7" spread="0.5" color="#48c8ff"/>
    <Order task="guard" target="player"/>
  </Prefab>
  <Group name="flight" position="-1050 60 0">
    <PhysicsEntity name="Vega" prefab="wingman" position="16 3 24"/>
    <PhysicsEntity name="Juno" prefab="wingman" position="12 -2 -26"/>
    <PhysicsEntity prefab="wingman" position="34 -6 52"/>
    <PhysicsEntity prefab="wingman" position="30 8 -56"/>
  </Group>
  <Group name="line">
    <Scatter count="495" shape="box" size="700 600 2200" position="-650 0 0" velocity="60 0 0" clearance="40">
      <PhysicsEntity prefab="picket"/>
    </Scatter>
  </Group>

  <!-- Their side: the swarm, and behind it the ships that steer it. -->
  <Scatter count="489" shape="box" size="700 600 2200" position="650 0 0" velocity="-60 0 0" seed="2">
    <PhysicsEntity prefab="raider"/>
  </Scatter>

  <Mesh name="turret" file="carrier.glb" node="turret" scale="0.4"/>
  <TurretController name="gunner" turnRate="40" pitch="-10 85"/>
  <Prefab name="commander" prefab="freighter" scale="2" tint="#e0242c">
    <Team name="raiders"/>
    <Health points="700"/>
    <Debris prefab="scrap" count="30" speed="12 50"/>
    <Entity mesh="turret" controller="gunner" position="0 10 0" tint="#e0242c">
      <Gun position="7 0 0" rate="4" speed="330" damage="5" spread="0.5"/>
    </Entity>
  </Prefab>
  <Group name="command" position="1900 0 0" rotation.y="180">
    <PhysicsEntity prefab="commander" position="0 120 0"/>
    <PhysicsEntity prefab="commander" position="-150 -60 550"/>
    <PhysicsEntity prefab="commander" position="-150 -60 -550"/>
  </Group>

  <!-- Their guard sees only so far, so it waits for whoever gets through. -->
  <AttackController name="guard" skill="0.6" range="900" maxForce="36000" maxSideForce="16000" maxTorque="12000" maxSpeed="110"/>
  <Scatter count="8" shape="box" size="200 300 1200" position="2100 0 0" clearance="30" seed="3">
    <PhysicsEntity prefab="raider" controller="guard" tint="#ffb020"/>
  </Scatter>

  <Sky seed="21" color="#1c2c66" accent="#b0487c"/>
  <Sun direction="-0.5 0.55 0.65" color="#fff0dc"/>
  <Entity name="Tern" position="30000 -27000 -9000">
    <Planet kind="rocky" radius="24000" seed="3" color="#6c88a4" accent="#28384c" atmosphereColor="#70b0ff"/>
  </Entity>
</level>
