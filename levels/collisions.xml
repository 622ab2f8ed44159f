<?xml version="1.0" encoding="UTF-8"?>
<!-- Each row shows one way to collide. Backspace starts them again, and F4 shows what physics sees. -->
<level name="Collisions" description="A gallery of the four responses, layers, joints and a thin wall."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">

  <Mesh name="fighter" file="fighter.glb"/>
  <PhysicsModel name="ship" mass="1000" drag="1" angularDrag="5">
    <Hull mesh="fighter"/>
  </PhysicsModel>
  <MotorController name="keys">
    <Motor label="Forward"   key="W"            force.x="20000"/>
    <Motor label="Back"      key="S"            force.x="-20000"/>
    <Motor label="Yaw left"  key="A ArrowLeft"  torque.y="24000"/>
    <Motor label="Yaw right" key="D ArrowRight" torque.y="-24000"/>
    <Motor label="Nose down" key="ArrowUp"      torque.z="-16000"/>
    <Motor label="Nose up"   key="ArrowDown"    torque.z="16000"/>
  </MotorController>
  <PhysicsEntity name="player" mesh="fighter" physicsModel="ship" controller="keys" position="-40 -1 0"/>

  <!-- A body with no mesh is drawn as its shapes. With no shape, it is a sphere of radius 1. -->
  <PhysicsModel name="ball" mass="50" restitution="0.8"/>
  <PhysicsModel name="beam" mass="150" restitution="0.8"><Box size="1 7 1"/></PhysicsModel>
  <Group position="0 12 -18">
    <Entity position.y="5"><Label text="physical: bounce and spin"/></Entity>
    <PhysicsEntity name="striker" physicsModel="ball" position="0 2.5 -10" velocity.z="3" tint="#ff9a3c"/>
    <PhysicsEntity name="beam" physicsModel="beam"/>
  </Group>

  <PhysicsModel name="billiard" mass="50" response="simple"/>
  <PhysicsModel name="cushion" type="static" response="simple"/>
  <Group position="0 12 18">
    <Entity position.y="3"><Label text="simple: perfectly elastic spheres"/></Entity>
    <PhysicsEntity physicsModel="cushion" position.z="-13" tint="#556070"/>
    <PhysicsEntity name="cue" physicsModel="billiard" position.z="-10" velocity.z="5" tint="#ff9a3c"/>
    <PhysicsEntity physicsModel="billiard" position.z="-2.1"/>
    <PhysicsEntity physicsModel="billiard"/>
    <PhysicsEntity physicsModel="billiard" position.z="2.1"/>
    <PhysicsEntity physicsModel="cushion" position.z="13" tint="#556070"/>
  </Group>

  <PhysicsModel name="mine" mass="2" response="explode"/>
  <Group position="0 3 -18">
    <Entity position.y="3"><Label text="explode: destroyed on contact"/></Entity>
    <PhysicsEntity physicsModel="ball" position.z="-10" velocity.z="2" tint="#ff9a3c"/>
    <PhysicsEntity name="first mine" physicsModel="mine" tint="#e23b3b"/>
    <PhysicsEntity name="second mine" physicsModel="mine" position.z="6" tint="#e23b3b"/>
  </Group>

  <Mesh name="curtain" primitive="box" size="5 5 1" color="#4fd8ff" opacity="0.35"/>
  <PhysicsModel name="curtain" type="static" response="sensor"><Box mesh="curtain"/></PhysicsModel>
  <Group position="0 3 18">
    <Entity position.y="4"><Label text="sensor: reports, and pushes nothing"/></Entity>
    <PhysicsEntity physicsModel="ball" position.z="-10" velocity.z="2" tint="#ff9a3c"/>
    <PhysicsEntity name="curtain" mesh="curtain" physicsModel="curtain"/>
  </Group>

  <PhysicsModel name="ghost" mass="50" layers="ghosts" collidesWith="ghosts"/>
  <Group position="0 -8 -22">
    <Entity position.y="3"><Label text="layers: blue meets only blue"/></Entity>
    <PhysicsEntity name="ghost" physicsModel="ghost" position.z="-8" velocity.z="2" tint="#4f8dff"/>
    <PhysicsEntity physicsModel="ball"/>
    <PhysicsEntity physicsModel="ghost" position.z="6" tint="#4f8dff"/>
  </Group>

  <Group position="0 -8 22">
    <Entity position.y="4"><Label text="Joint: two bodies move as one"/></Entity>
    <PhysicsEntity physicsModel="ball" position="0 1.5 -10" velocity.z="2" tint="#ff9a3c"/>
    <PhysicsEntity name="upper" physicsModel="ball" position.y="1.5" tint="#62d26f"/>
    <PhysicsEntity name="lower" physicsModel="ball" position.y="-1.5" tint="#62d26f"/>
  </Group>
  <Joint a="upper" b="lower"/>

  <PhysicsModel name="slug" restitution="1" friction="0"><Sphere radius="0.4"/></PhysicsModel>
  <PhysicsModel name="pane" type="static" restitution="1" friction="0"><Box size="4 4 0.05"/></PhysicsModel>
  <Group position="0 22 0">
    <Entity position.y="2.5"><Label text="2,000 m/s between thin panes"/></Entity>
    <PhysicsEntity physicsModel="pane" position.z="-10"/>
    <PhysicsEntity physicsModel="slug" velocity.z="2000" tint="#ff9a3c"/>
    <PhysicsEntity physicsModel="pane" position.z="10"/>
  </Group>
</level>
