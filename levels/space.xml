<?xml version="1.0" encoding="UTF-8"?>
<!-- Edit this file and save it: the game reloads. Metres, kilograms, seconds and degrees. -->
<level name="Open space" description="A ship, a wingman, a drone and 2,000 asteroids."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">

  <!-- A ship's nose is +X, its roof +Y and its right wing +Z. Top speed is force / (mass × drag). -->
  <Mesh name="fighter" file="fighter.glb"/>
  <PhysicsModel name="ship" mass="1000" drag="0.6" angularDrag="5">
    <Hull mesh="fighter"/>
  </PhysicsModel>
  <Prefab name="fighter" mesh="fighter" physicsModel="ship">
    <Thrusters acceleration="45"/>
    <Flame position="-3.9 -0.3 -0.8" radius="0.4"/>
    <Flame position="-3.9 -0.3 0.8" radius="0.4"/>
  </Prefab>

  <!-- A motor pushes while any of its keys, or gamepad or touch sticks, is held. -->
  <MotorController name="keys">
    <Motor label="Thrust forward" force.x="45000"   key="Numpad5 W PadLeftStickUp TouchLeftStickUp"/>
    <Motor label="Thrust back"    force.x="-45000"  key="Numpad0 S PadLeftStickDown TouchLeftStickDown"/>
    <Motor label="Roll left"      torque.x="-16000" key="Numpad7 Q PadLeftStickLeft TouchLeftStickLeft"/>
    <Motor label="Roll right"     torque.x="16000"  key="Numpad9 E PadLeftStickRight TouchLeftStickRight"/>
    <Motor label="Yaw left"       torque.y="24000"  key="Numpad4 A ArrowLeft PadRightStickLeft TouchRightStickLeft"/>
    <Motor label="Yaw right"      torque.y="-24000" key="Numpad6 D ArrowRight PadRightStickRight TouchRightStickRight"/>
    <Motor label="Pitch down"     torque.z="-16000" key="Numpad8 ArrowUp PadRightStickUp TouchRightStickUp"/>
    <Motor label="Pitch up"       torque.z="16000"  key="Numpad2 ArrowDown PadRightStickDown TouchRightStickDown"/>
  </MotorController>

  <!-- An autopilot flies through its targets in order, and round what is in the way. -->
  <TargetController name="patrol" maxForce="30000" maxTorque="30000">
    <Target position="260 20 -90"/>
    <Target position="420 -30 120"/>
    <Target position="120 40 90"/>
  </TargetController>

  <!-- With a mark, the target rides on that entity. -->
  <TargetController name="follow" maxForce="60000" maxSideForce="30000" maxTorque="40000">
    <Target mark="player" position="14 -1 16" radius="3"/>
  </TargetController>

  <PhysicsEntity name="player"  prefab="fighter" controller="keys"   tint="#ff7a1a"/>
  <PhysicsEntity name="wingman" prefab="fighter" controller="follow" tint="#2f8cff" position="14 -1 16"/>
  <PhysicsEntity name="drone"   prefab="fighter" controller="patrol" tint="#35d07f" position="60 8 -24"/>

  <PhysicsModel name="planet" type="static">
    <Sphere radius="9000"/>
  </PhysicsModel>
  <PhysicsEntity name="planet" physicsModel="planet" position="24000 -3000 -13000">
    <Planet kind="ocean"/>
  </PhysicsEntity>

  <!-- With a density, each rock's mass follows its size. -->
  <Mesh name="rock1" primitive="asteroid" seed="1"/>
  <Mesh name="rock2" primitive="asteroid" seed="2"/>
  <Mesh name="rock3" primitive="asteroid" seed="3"/>
  <PhysicsModel name="rock1" density="200"><Hull mesh="rock1"/></PhysicsModel>
  <PhysicsModel name="rock2" density="200"><Hull mesh="rock2"/></PhysicsModel>
  <PhysicsModel name="rock3" density="200"><Hull mesh="rock3"/></PhysicsModel>
  <Scatter count="2000" shape="ring" position="500 0 0" radius="1300" thickness="500"
           scale="2 14" speed="0 3" spin="2 15" clearance="60">
    <PhysicsEntity mesh="rock1" physicsModel="rock1"/>
    <PhysicsEntity mesh="rock2" physicsModel="rock2"/>
    <PhysicsEntity mesh="rock3" physicsModel="rock3"/>
  </Scatter>
</level>
