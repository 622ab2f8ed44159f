<level name="Carrier" description="Strip the raiders' flagship of her turrets and her shield, then break her hull."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="parts/warships.xml"/>
  <Include file="parts/rocks.xml"/>

  <Mission>
    <Message speaker="Vega" text="That's the Warden. Keep sliding, or her turrets will have you."/>
    <Message speaker="Juno" text="Lock something and give us the word."/>
    <All>
      <Destroyed entity="lance dorsal left right chin keel" text="Knock out the turrets"/>
      <Destroyed entity="generator" text="Destroy the shield generator"/>
    </All>
    <Message speaker="Vega" text="She's bare. Everything into the hull!"/>
    <Destroyed entity="Warden" text="Destroy the Warden"/>
    <Elapsed seconds="3" text=""/>
    <Win text="The Warden is gone, and the raiders have no home."/>
  </Mission>

  <!-- The hangars launch a pair now and then, while few are out. -->
  <Variable name="nextLaunch" value="0"/>
  <Every seconds="2" test="exists(Warden) and time() >= nextLaunch and 3 > count(interceptor)">
    <Set name="nextLaunch" to="time() + 35"/>
    <Animate entity="right-door" rotation="0 0 -90" seconds="2"/>
    <Animate entity="left-door" rotation="0 0 -90" seconds="2" wait="true"/>
    <Spawn prefab="interceptor" mark="Warden" axes="mark" position="36 -2 50" velocity="55 0 0"/>
    <Spawn prefab="interceptor" mark="Warden" axes="mark" position="36 -2 -50" velocity="55 0 0"/>
    <Elapsed seconds="5"/>
    <Animate entity="right-door" rotation="0 0 0" seconds="2"/>
    <Animate entity="left-door" rotation="0 0 0" seconds="2"/>
  </Every>

  <Every seconds="5" test="exists(player) and exists(Warden) and distance(player, Warden) > 6000">
    <Message text="Turn back: you are leaving the battle." seconds="4"/>
    <If test="distance(player, Warden) > 9000"><Lose text="You have fled the battle."/></If>
  </Every>

  <On event="shieldDown" entity="Warden">
    <Message speaker="Juno" text="Her shield is down!"/>
  </On>

  <!-- The carrier. Her turrets, doors and generator are nodes of the same file. -->
  <Mesh name="carrier" file="carrier.glb" origin="file" without="turret lance generator radar door_left door_right"/>
  <Mesh name="turret" file="carrier.glb" node="turret"/>
  <Mesh name="lance" file="carrier.glb" node="lance"/>
  <Mesh name="generator" file="carrier.glb" node="generator"/>
  <Mesh name="radar" file="carrier.glb" node="radar"/>
  <Mesh name="left-door" file="carrier.glb" node="door_left"/>
  <Mesh name="right-door" file="carrier.glb" node="door_right"/>
  <Mesh name="carrier-collision" file="carrier-collision.glb" origin="file"/>

  <PhysicsModel name="carrier" type="kinematic"><TriangleMesh mesh="carrier-collision"/></PhysicsModel>
  <PhysicsModel name="turret" type="kinematic"><Sphere radius="6.5"/></PhysicsModel>
  <PhysicsModel name="generator" type="kinematic"><Sphere radius="11"/></PhysicsModel>
  <PhysicsModel name="door" type="kinematic"><Box size="1.2 16 26" position="0 8 0"/></PhysicsModel>

  <TurretController name="gunner" turnRate="40" pitch="-10 85"/>
  <Prefab name="turret" mesh="turret" physicsModel="turret" controller="gunner" tint="#e0242c">
    <Health points="150"/>
    <Exposed/>
    <Gun position="16 0 1.9" rate="2" speed="330" range="750" damage="7" spread="0.35"/>
    <Gun position="16 0 -1.9" rate="2" speed="330" range="750" damage="7" spread="0.35"/>
    <Debris prefab="scrap" count="8"/>
    <Nameplate text="Turret" show="false"/>
  </Prefab>

  <!-- A beam cannot miss, so it turns slowly enough to be outflown. -->
  <TurretController name="lancer" turnRate="9" yaw="-140 140" pitch="-8 70" targets="ships"/>

  <PhysicsEntity name="Warden" mesh="carrier" physicsModel="carrier" position="1100 -8 40" rotation="0 148 0"
                 velocity="-4.2 0 -2.6" tint="#e0242c">
    <Team name="raiders"/>
    <Health points="750"/>
    <Shield points="6000" recharge="300" delay="1"/>
    <Debris prefab="wreckage" count="40" speed="12 50" spin="10 90"/>

    <PhysicsEntity name="dorsal" prefab="turret" position="30 29 0"/>
    <PhysicsEntity name="left" prefab="turret" position="-8 21 -50"/>
    <PhysicsEntity name="right" prefab="turret" position="-8 21 50"/>
    <PhysicsEntity name="chin" prefab="turret" position="50 -30 0" rotation.x="180"/>
    <PhysicsEntity name="keel" prefab="turret" position="-70 -32 0" rotation="180 180 0"/>
    <PhysicsEntity name="lance" mesh="lance" physicsModel="turret" controller="lancer" tint="#e0242c">
      <Health points="240"/>
      <Exposed/>
      <Laser position="18 0 0" range="650" damage="45" duration="2" cooling="4" color="#ff7a28" width="0.9"/>
      <Debris prefab="scrap" count="8"/>
      <Nameplate text="Lance" show="false"/>
    </PhysicsEntity>

    <PhysicsEntity name="generator" mesh="generator" physicsModel="generator" tint="#e0242c">
      <Health points="260"/>
      <ShieldGenerator/>
      <Light color="#4ab8ff" intensity="2" range="70"/>
      <Debris prefab="scrap" count="14"/>
      <Nameplate text="Shield generator" show="false"/>
    </PhysicsEntity>

    <PhysicsEntity name="left-door" mesh="left-door" physicsModel="door" tint="#e0242c"/>
    <PhysicsEntity name="right-door" mesh="right-door" physicsModel="door" tint="#e0242c"/>
    <Entity mesh="radar"><Animation turn="0 360 0" seconds="6"/></Entity>

    <Entity prefab="exhaust" position="-172 -1 0" scale="1.6"/>
    <Entity prefab="exhaust" position="-165 -1 22.5" scale="1.1"/>
    <Entity prefab="exhaust" position="-165 -1 -22.5" scale="1.1"/>
    <Entity prefab="exhaust" position="-98 -2 50"/>
    <Entity prefab="exhaust" position="-98 -2 -50"/>
  </PhysicsEntity>

  <Prefab name="exhaust"><Billboard size="52" color="#ff5a28" brightness="3" additive="true"/></Prefab>
  <Prefab name="wreckage" prefab="scrap" scale="7"><Lifetime seconds="20"/></Prefab>

  <AttackController name="intercept" skill="0.45" maxForce="32000" maxSideForce="14000" maxTorque="9000" maxSpeed="120"/>
  <Prefab name="interceptor" prefab="raider" controller="intercept"/>

  <PhysicsEntity name="player" prefab="player-defender" controller="flight weapons wing">
    <Health points="160" repair="0" impactDamage="2"/>
    <Shield points="100" recharge="20" delay="3"/>
  </PhysicsEntity>

  <AttackController name="wingman" skill="0.3" maxForce="35000" maxSideForce="20000" maxTorque="12000" maxSpeed="80"/>
  <Prefab name="wingman" prefab="fighter" controller="wingman" tint="#2f8cff">
    <Team name="fleet"/>
    <Health points="160"/>
    <Shield points="100" recharge="20"/>
    <Gun position="3 -0.55 0" rate="5" speed="600" damage="4" spread="0.5" color="#48c8ff"/>
    <Debris prefab="scrap" count="8"/>
    <Order task="guard" target="player"/>
    <Trail position="-3.9 -0.3 0"/>
  </Prefab>
  <PhysicsEntity name="Vega" prefab="wingman" position="16 3 24"/>
  <PhysicsEntity name="Juno" prefab="wingman" position="12 -2 -26"/>

  <Scatter count="260" shape="box" size="4200 240 4200" position="1000 -900 0" scale="8 46" spin="0 5" seed="2">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>

  <Sky seed="12" color="#14506e" accent="#e08a3c"/>
  <Sun direction="-0.6 0.5 0.62" color="#ffeedd"/>
  <Entity name="Brand" position="52000 -9000 -20000" rotation="14 0 -18">
    <Planet kind="gas" radius="17000" seed="4" rings="1.35 2.2"/>
  </Entity>
</level>
