<!-- The campaign's opening, and the scene behind its title. The rest is in campaign/. -->
<level name="Cinder Run" description="A short campaign: mine the ore, fit out your ship, and break the blockade."
       nameplates="marked"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <Include file="campaign/common.xml"/>
  <Include file="campaign/station.xml"/>
  <Music file="campaign/drift.ogg"/>

  <Mission clock="false">
    <Menu speaker="Odile" title="Nine days of heat"
          text="The colony on Rime burns emberite to keep warm, and Redjack has taken the last three shipments. I have one freighter left, and nothing to put in her. You have a ship with guns on it.">
      <Item text="What do you need?"/>
      <Item text="What does it pay?">
        <Menu speaker="Odile" text="${price} credits a tonne, and the pick of my workshop to spend them in. You will want to. He will not let this one through either.">
          <Item text="Then I'm in."/>
        </Menu>
      </Item>
    </Menu>
    <Menu speaker="Odile" title="Twelve tonnes"
          text="There is a seam out in the Cinders. Crack the rocks that glow, and fly through what falls out. Take Tock with you: he knows the way, and he is driving my crew mad.">
      <Item text="Launch"/>
    </Menu>
    <GoTo file="campaign/mine.xml"/>
  </Mission>

  <PhysicsEntity name="player" prefab="miner" position="120 60 -260" rotation="18 -48 8"/>
  <PhysicsEntity prefab="freighter" position="520 -30 -130" rotation.y="70"/>
  <Camera mode="orbit" bearing="-6" distance="24" height="3" fov="45"/>

  <TargetController name="patrol" maxSpeed="45" maxForce="20000" maxSideForce="12000" maxTorque="12000">
    <Target position="230 75 -240" radius="30"/>
    <Target position="450 140 60" radius="30"/>
    <Target position="560 90 -330" radius="30"/>
  </TargetController>
  <PhysicsEntity prefab="fighter" controller="patrol" tint="#2f8cff" position="180 70 -300">
    <Trail position="-3.9 -0.3 0"/>
  </PhysicsEntity>
</level>
