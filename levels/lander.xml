<level name="Lander" description="Leave orbit, land on a moon with little fuel, and lift a cargo pod on a rope."
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Sky seed="5" color="#23407a" accent="#a85a8c" nebula="0.45" ambient="1.3"/>
  <Sun direction="-0.55 0.42 0.72" intensity="1.1"/>
  <Dust count="0"/>
  <Camera up="gravity" distance="21" height="5"/>
  <Entity position="300000 36000 -95000" rotation="20 40 -15">
    <Planet kind="ocean" radius="48000" seed="4"/>
  </Entity>

  <!-- Its pull at the ground is strength / radius²: 1.62 m/s². -->
  <PhysicsModel name="moon" type="static" restitution="0" friction="0.9"><Sphere radius="2500"/></PhysicsModel>
  <PhysicsEntity name="moon" physicsModel="moon" rotation="70 0 20">
    <Gravity strength="10125000"/>
    <Planet kind="rocky" seed="3" color="#4b4d56" accent="#8f929b" atmosphere="0"/>
  </PhysicsEntity>

  <!-- Boulders give the eye something to judge speed and height by. Nothing collides with them. -->
  <Mesh name="boulder1" primitive="asteroid" seed="1" color="#a3a3a8"/>
  <Mesh name="boulder2" primitive="asteroid" seed="2" color="#8c8c96"/>
  <Scatter count="6000" radius="2500.3" innerRadius="2500" scale="1 5">
    <Entity mesh="boulder1"/>
    <Entity mesh="boulder2"/>
  </Scatter>
  <Scatter count="70" shape="ring" radius="50" innerRadius="20" thickness="0.3" position.y="2499.75" scale="0.25 0.7">
    <Entity mesh="boulder1"/>
  </Scatter>

  <Mesh name="pad" file="landing-pad.glb" origin="file"/>
  <Mesh name="outpost" file="outpost.glb" origin="file"/>
  <Mesh name="pod" file="cargo-pod.glb" origin="file"/>
  <PhysicsModel name="pad" type="static" restitution="0" friction="0.9">
    <Box size="32 2 13.3"/>
    <Box size="32 2 13.3" rotation.y="45"/>
    <Box size="32 2 13.3" rotation.y="90"/>
    <Box size="32 2 13.3" rotation.y="135"/>
  </PhysicsModel>
  <PhysicsModel name="outpost" type="static"><TriangleMesh mesh="outpost"/></PhysicsModel>
  <PhysicsModel name="pod" mass="1500" angularDrag="0.8" restitution="0"><Box size="2.4 2.4 2.4"/></PhysicsModel>
  <Group position="0 2500 0">
    <PhysicsEntity name="pad" mesh="pad" physicsModel="pad" tint="#ffb020"/>
    <PhysicsEntity mesh="outpost" physicsModel="outpost" tint="#ff7a1a" position="42 -0.55 30" rotation="0.7 -28 -1"/>
    <PhysicsEntity name="pod" mesh="pod" physicsModel="pod" tint="#35d07f" position="4 2.2 10.5"/>
  </Group>

  <!-- The main engine pushes through the roof, at nearly three times the lander's weight. Tilt to steer. -->
  <MotorController name="keys">
    <Motor label="Main engine"   force.y="19000"   key="Space PadRightTrigger TouchLeftStickUp"/>
    <Motor label="Pitch up"      torque.z="14000"  key="ArrowDown PadRightStickDown TouchRightStickDown"/>
    <Motor label="Pitch down"    torque.z="-14000" key="ArrowUp PadRightStickUp TouchRightStickUp"/>
    <Motor label="Roll left"     torque.x="-14000" key="ArrowLeft PadRightStickLeft TouchRightStickLeft"/>
    <Motor label="Roll right"    torque.x="14000"  key="ArrowRight PadRightStickRight TouchRightStickRight"/>
    <Motor label="Yaw left"      torque.y="14000"  key="Q PadLeftBumper TouchLeftStickLeft"/>
    <Motor label="Yaw right"     torque.y="-14000" key="E PadRightBumper TouchLeftStickRight"/>
    <Motor label="Slide forward" force.x="2500"    key="W PadLeftStickUp"/>
    <Motor label="Slide back"    force.x="-2500"   key="S PadLeftStickDown"/>
    <Motor label="Slide left"    force.z="-2500"   key="A PadLeftStickLeft"/>
    <Motor label="Slide right"   force.z="2500"    key="D PadLeftStickRight"/>
  </MotorController>

  <!-- Each leg slides up into its sleeve against a spring, and snaps in a crash. -->
  <Mesh name="leg" file="lander-leg.glb" origin="file"/>
  <PhysicsModel name="leg" mass="30" restitution="0" friction="0.9"><Sphere radius="0.4" position.y="0.4"/></PhysicsModel>
  <Prefab name="leg" mesh="leg" physicsModel="leg" tint="#ff7a1a">
    <Joint type="slider" axis="0 1 0" min="0" max="0.9" stiffness="9000" damping="4000" breakForce="60000"/>
  </Prefab>

  <Mesh name="lander" file="lander.glb" origin="file"/>
  <PhysicsModel name="lander" mass="4000" angularDrag="2.5" restitution="0">
    <Box size="4.4 1.7 4.4" position.y="-0.3"/>
    <Box size="3 2.2 2.5" position="0.2 1.65 0"/>
    <Box size="1.2 0.9 3.3" position.y="-1.6"/>
  </PhysicsModel>

  <!-- The group swings it back along its orbit, 350 m up, so that it passes over the pad. -->
  <Group rotation.z="42">
    <PhysicsEntity name="player" mesh="lander" physicsModel="lander" controller="keys" tint="#ff7a1a"
                   position="0 2850 0" orbit="moon" orbitAxis="0 0 -1">
      <Propellant impulse="1000000"/>
      <Health points="20" safeSpeed="1" impactDamage="10"/>
      <Thrusters acceleration="4.6" color="#6fb4ff"/>
      <Flame position="0 -2.05 1.05" direction="0 -1 0" radius="0.5"/>
      <Flame position="0 -2.05 -1.05" direction="0 -1 0" radius="0.5"/>
      <PhysicsEntity prefab="leg" position="2.9 -3.4 2.9"/>
      <PhysicsEntity prefab="leg" position="2.9 -3.4 -2.9"/>
      <PhysicsEntity prefab="leg" position="-2.9 -3.4 2.9"/>
      <PhysicsEntity prefab="leg" position="-2.9 -3.4 -2.9"/>
    </PhysicsEntity>
  </Group>

  <On event="break" prefab="leg"><Lose text="A leg gave way."/></On>
  <On event="break" entity="pod"><Lose text="The rope snapped."/></On>

  <Mission>
    <When>
      <Until test="player.Propellant.used >= player.Propellant.impulse"/>
      <Elapsed seconds="8"/>
      <Lose text="Out of fuel."/>
    </When>
    <Message text="Tilt back and burn, until your path ends on the pad."/>
    <Landed on="pad" maxSpeed="3" text="Land on the pad, under 3 m/s"/>
    <Join name="rope" type="rope" a="player" b="pod" anchorA="0 -1.5 0" anchorB="0 1.7 0" length="24"
          stiffness="6000" damping="1500" breakForce="17000"/>
    <Message text="The pod is hooked on. Take up the slack gently."/>
    <Reach mark="pad" position="0 130 0" radius="30" text="Lift the pod to the marker"/>
    <Win text="The pod is on its way."/>
  </Mission>
</level>
