<?xml version="1.0" encoding="UTF-8"?>
<!-- Every rock here orbits, tumbles and collides. F3 shows what that costs, and F4 which ones touch. -->
<level name="The belt" description="100,000 colliding asteroids in orbit round a gas planet."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="parts/ships.xml"/>
  <Include file="parts/rocks.xml"/>

  <Sky seed="7" color="#1f6f8f" accent="#c0508a" nebula="0.7"/>
  <Sun direction="-0.35 0.4 0.85" color="#ffe9cf"/>

  <!-- A circular orbit has the speed √(strength / radius): 10 m/s in the middle of the belt. -->
  <PhysicsModel name="planet" type="static">
    <Sphere radius="2600"/>
  </PhysicsModel>
  <PhysicsEntity name="planet" physicsModel="planet">
    <Planet kind="gas" seed="4"/>
    <Gravity strength="600000"/>
  </PhysicsEntity>

  <!-- A small rock is near enough a ball to turn as one: about its middle, and with no wobble to solve. -->
  <PhysicsModel name="pebble1" density="2000" centerOfMass="0 0 0" inertia="850 850 850">
    <Hull mesh="rock1"/>
  </PhysicsModel>
  <PhysicsModel name="pebble2" density="2000" centerOfMass="0 0 0" inertia="850 850 850">
    <Hull mesh="rock2"/>
  </PhysicsModel>
  <PhysicsModel name="pebble3" density="2000" centerOfMass="0 0 0" inertia="850 850 850">
    <Hull mesh="rock3"/>
  </PhysicsModel>

  <Scatter count="300" seed="2" shape="ring" innerRadius="4600" radius="6800" thickness="120"
           orbit="planet" scale="14 45" spin="0.5 3" clearance="120">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>
  <Scatter count="99700" shape="ring" innerRadius="4400" radius="7000" thickness="280"
           orbit="planet" scale="1.5 6" speed="0 1" spin="1 12" clearance="40">
    <PhysicsEntity mesh="rock1" physicsModel="pebble1"/>
    <PhysicsEntity mesh="rock2" physicsModel="pebble2"/>
    <PhysicsEntity mesh="rock3" physicsModel="pebble3"/>
  </Scatter>

  <PhysicsEntity name="player" prefab="fighter" controller="flight"
                 position="-6900 170 0" rotation="-10 -23 -1"/>
</level>
