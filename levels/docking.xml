<?xml version="1.0" encoding="UTF-8"?>
<level name="Docking" description="Take a passenger from a drifting freighter to a spinning station."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="parts/ships.xml"/>
  <Include file="parts/rocks.xml"/>

  <Sky seed="11" color="#1d4f8f" accent="#d9823b"/>
  <Sun direction="-0.35 0.45 -0.8"/>
  <Entity position="52000 -26000 24000" rotation="18 0 -12">
    <Planet kind="ocean" radius="36000" seed="4"/>
  </Entity>

  <!-- Gentler than the usual controls, and with buttons to roll on a touch screen. -->
  <FlightController name="fine" maxForce="30000" maxSideForce="30000" maxTorque="20000"
                    maxSpeed="80" sideSpeed="6" turnRate="45" rollRate="30"
                    rollLeft="Q PadLeftBumper TouchX" rollRight="E PadRightBumper TouchA"/>
  <PhysicsEntity name="player" prefab="fighter" controller="fine"/>

  <!-- A port's +X points out along its lane. This one is on the freighter's right, and takes a ship any way up. -->
  <PhysicsEntity name="freighter" prefab="freighter" position="420 -20 -90" rotation="0 -35 0" velocity="2.5 0 1.7">
    <DockingPort position="0 0 20" rotation="0 -90 0" radius="6" maxSpeed="3" maxAngle="20"/>
    <Entity position="0 0 12"><Billboard size="5" color="#35d07f"/></Entity>
  </PhysicsEntity>

  <Scatter count="500" shape="box" size="700 900 1600" position="1500 0 100" scale="3 22" speed="0 2" spin="0 12">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>

  <!-- It spins about its own X, and its bay faces away from the start, so the way in leads round the wheel. -->
  <Mesh name="station" file="station.glb"/>
  <Mesh name="station-collision" file="station-collision.glb"/>
  <PhysicsModel name="station" type="kinematic"><TriangleMesh mesh="station-collision"/></PhysicsModel>
  <PhysicsEntity name="station" mesh="station" physicsModel="station" tint="#ff7a1a"
                 position="2700 0 300" rotation="0 60 0" angularVelocity="3 0 -5.196152">
    <DockingPort position="75 0 0" radius="6" maxSpeed="2" maxAngle="12" maxRoll="20"/>
    <Light position="95 0 0" color="#ffd9a8" range="70"/>
  </PhysicsEntity>

  <Mission>
    <Message text="Your passenger waits on the freighter. Stop by its green light, nose in."/>
    <Docked with="freighter" text="Dock with the freighter" seconds="2"/>
    <Message text="All aboard. Back away, and mind the rocks."/>
    <Reach mark="station" position="160 0 -277" radius="80" text="Fly round to the station's bay"/>
    <Message text="Line up with the bay, roll with the station, and creep in."/>
    <Docked with="station" text="Dock with the station" seconds="2"/>
    <Win text="Clamps closed. Welcome aboard."/>
  </Mission>
</level>
