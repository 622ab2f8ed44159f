<?xml version="1.0" encoding="UTF-8"?>
<!-- Its centre of mass lies below the centre of its round base, so it always gets up. Try raising it. -->
<level name="Roly-poly" description="A toy that will not stay down. Knock it over with F and J." gravity="0 -9.8 0"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">

  <Mesh name="table" primitive="box" size="40 0.2 40" color="#6b7685"/>
  <PhysicsModel name="floor" type="static" friction="5" restitution="0"><Plane position.y="0.1"/></PhysicsModel>
  <PhysicsEntity mesh="table" physicsModel="floor" position.y="-0.1"/>

  <PhysicsModel name="body" mass="10" centerOfMass="0 -0.4 0" friction="5" restitution="0" angularDrag="2">
    <Sphere radius="0.4"/>
  </PhysicsModel>
  <PhysicsModel name="head" mass="0.001"><Sphere radius="0.3"/></PhysicsModel>

  <!-- Each key pushes sideways on the top of the body. -->
  <MotorController name="knock">
    <Motor label="Knock left"  key="F" force.z="-90" position="0 0.4 0"/>
    <Motor label="Knock right" key="J" force.z="90"  position="0 0.4 0"/>
  </MotorController>

  <PhysicsEntity name="body" physicsModel="body" controller="knock" position.y="0.4" tint="#e0483c">
    <Thrusters visible="false"/>
  </PhysicsEntity>
  <PhysicsEntity name="head" physicsModel="head" position.y="1.1" tint="#ffd9b0"/>
  <Joint type="fixed" a="body" b="head"/>

  <Entity name="tripod" position.y="0.5"/>
  <Camera owner="tripod" distance="3.5" height="0.9"/>
</level>
