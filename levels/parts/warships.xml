<!-- The ships that fight, and their weapons. -->
<level xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../level.xsd">
  <Include file="ships.xml"/>

  <Mesh name="missile" primitive="capsule" radius="0.18" height="1.6" color="#d8dde4"/>
  <PhysicsModel name="missile" mass="10"><Sphere radius="1"/></PhysicsModel>
  <Prefab name="missile" mesh="missile" physicsModel="missile">
    <Missile damage="60" acceleration="110" fuel="6"/>
    <Thrusters color="#ffb060" acceleration="110"/>
    <Flame position="-1 0 0" radius="0.25"/>
    <Trail position="-1 0 0" color="#ffd9a8" width="0.6" seconds="1.2"/>
  </Prefab>

  <Mesh name="scrap" primitive="asteroid" seed="9" scale="0.6" color="#55585e" metalness="0.8" roughness="0.4"/>
  <PhysicsModel name="scrap" mass="20"><Sphere radius="0.4"/></PhysicsModel>
  <Prefab name="scrap" mesh="scrap" physicsModel="scrap">
    <Lifetime seconds="6"/>
  </Prefab>

  <!-- The guns swivel a little towards the lock, so that keys aim as well as a mouse. -->
  <Prefab name="defender" prefab="fighter">
    <Team name="fleet"/>
    <Health points="200" repair="8" impactDamage="0.6"/>
    <Gun position="1.6 -0.55 1.9" rate="5" speed="600" damage="6" spread="0.3" swivel="6" color="#48c8ff"/>
    <Gun position="1.6 -0.55 -1.9" rate="5" speed="600" damage="6" spread="0.3" swivel="6" color="#48c8ff"/>
    <Debris prefab="scrap" count="8"/>
  </Prefab>
  <WeaponController name="weapons"/>
  <Prefab name="player-defender" prefab="defender" controller="flight weapons">
    <Launcher prefab="missile" position="3 -3 0" ammo="6"/>
  </Prefab>

  <Mesh name="raider" file="enemy.glb"/>
  <PhysicsModel name="raider" mass="1000"><Hull mesh="raider"/></PhysicsModel>
  <AttackController name="raid" skill="0.35" maxForce="32000" maxSideForce="14000" maxTorque="9000" maxSpeed="75"/>
  <Prefab name="raider" mesh="raider" physicsModel="raider" controller="raid" tint="#e0242c">
    <Team name="raiders"/>
    <Health points="60"/>
    <Gun position="3.4 -0.2 1.25" rate="3" speed="380" damage="4" spread="0.6"/>
    <Gun position="3.4 -0.2 -1.25" rate="3" speed="380" damage="4" spread="0.6"/>
    <Debris prefab="scrap"/>
    <Thrusters color="#ff6a3a" acceleration="32"/>
    <Flame position="-3.4 0 0" radius="0.55"/>
    <Trail position="-3.4 0 0" color="#ff6a3a"/>
  </Prefab>
</level>
