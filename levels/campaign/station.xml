<!-- Lantern Station and its sky, where the campaign opens and comes back to. -->
<level xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../level.xsd">
  <Mesh name="station" file="station.glb"/>
  <Mesh name="station-collision" file="station-collision.glb"/>
  <PhysicsModel name="station" type="kinematic"><TriangleMesh mesh="station-collision"/></PhysicsModel>
  <PhysicsEntity name="Lantern" mesh="station" physicsModel="station" tint="#ff7a1a"
                 position="800 0 0" rotation.y="180" angularVelocity.x="2">
    <DockingPort position="75 0 0" radius="14" maxSpeed="8" maxAngle="35"/>
    <Light position="80 0 0" color="#ffd9a8" intensity="1.2" range="60"/>
  </PhysicsEntity>

  <Sky seed="11" color="#17508a" accent="#e0903b"/>
  <Sun direction="-0.6 0.4 -0.7"/>
  <Entity position="60000 -22000 34000" rotation="24 0 14">
    <Planet kind="gas" radius="15000" seed="4" color="#9c5a30" accent="#ecd0a0" rings="1.3 2.1"/>
  </Entity>
</level>
