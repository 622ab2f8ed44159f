<!-- Unarmed ships, and gates. An entity picks one with prefab="…", and may override any attribute. -->
<level xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../level.xsd">
  <Include file="controls.xml"/>

  <Mesh name="fighter" file="fighter.glb"/>
  <PhysicsModel name="fighter" mass="1000"><Hull mesh="fighter"/></PhysicsModel>
  <Prefab name="fighter" mesh="fighter" physicsModel="fighter" tint="#ff7a1a">
    <Thrusters acceleration="50"/>
    <Flame position="-3.9 -0.3 0.8" radius="0.4"/>
    <Flame position="-3.9 -0.3 -0.8" radius="0.4"/>
  </Prefab>

  <Mesh name="freighter" file="freighter.glb"/>
  <PhysicsModel name="freighter" mass="100000"><Hull mesh="freighter"/></PhysicsModel>
  <Prefab name="freighter" mesh="freighter" physicsModel="freighter" tint="#f2b01e">
    <Thrusters acceleration="3"/>
    <Flame position="-29.5 -1 0" radius="3"/>
    <Flame position="-28 -1 7.6" radius="2.2"/>
    <Flame position="-28 -1 -7.6" radius="2.2"/>
  </Prefab>

  <!-- A solid ring that faces along its X, with an opening of radius 20. -->
  <Mesh name="gate" file="gate.glb"/>
  <Mesh name="gate-collision" file="gate-collision.glb"/>
  <PhysicsModel name="gate" type="static"><TriangleMesh mesh="gate-collision"/></PhysicsModel>
  <Prefab name="gate" mesh="gate" physicsModel="gate" tint="#2f8cff"/>
</level>
