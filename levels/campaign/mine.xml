<level name="The Cinders" nameplates="marked"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../level.xsd">
  <Include file="common.xml"/>
  <Music file="campaign/drift.ogg"/>

  <Variable name="hold" value="20"/>
  <Gauge label="Emberite" value="ore" max="hold" text="${ore} of ${hold} t" color="#ffa030"/>

  <Mission clock="false">
    <Message speaker="Tock" text="The seam is dead ahead. I have counted the rocks on the way. Please miss all of them."/>
    <Reach position="900 0 0" radius="350" text="Fly to the seam"/>
    <Message speaker="Tock" text="Shoot a glowing rock, then its pieces. Fly through the sparks, and I will do the rest."/>
    <Until test="ore >= 8" text="Mine 8 tonnes of emberite" collect="nugget" attack="chunk boulder"/>

    <Checkpoint/>
    <Music file="campaign/battle.ogg"/>
    <Message speaker="Redjack" text="Somebody is digging in my garden. Go and see who, boys."/>
    <Spawn prefab="hunter" count="2" group="scouts" mark="player" position="500 900 -700" rotation="0 -125 -45"/>
    <Destroyed group="scouts" text="Destroy the scouts"/>
    <Music file="campaign/drift.ogg" fade="5"/>
    <Message speaker="Tock" text="They got a call out first. I suggest that we dig faster."/>
    <Until test="ore >= 12" text="Mine 12 tonnes" collect="nugget" attack="chunk boulder"/>

    <Checkpoint/>
    <Menu speaker="Tock" title="That is Odile's twelve"
          text="The hold takes ${hold}, and every tonne more is money for the workshop. I also see engines, a lot of them, coming this way. I mention both.">
      <Item text="Stay, and fill the hold">
        <Music file="campaign/battle.ogg"/>
        <Set name="hunted" to="true"/>
        <Any text="">
          <Until test="ore >= hold" text="Fill the hold" collect="nugget" attack="chunk boulder"/>
          <Reach mark="buoy" radius="100" text="Or run for the jump buoy"/>
        </Any>
      </Item>
      <Item text="Head home"/>
    </Menu>
    <Reach mark="buoy" radius="100" text="Reach the jump buoy"/>
    <GoTo file="lantern.xml"/>
  </Mission>

  <!-- Whoever stays is found by more and more of them. -->
  <Variable name="hunted" value="false"/>
  <Every seconds="14" test="hunted and count(pack) &lt; 4">
    <Spawn prefab="hunter" group="pack" mark="player" position="700 600 500" rotation="0 145 -35"/>
  </Every>

  <!-- A boulder breaks into chunks, and a chunk into nuggets. Drag keeps them from drifting away. -->
  <Mesh name="emberite" primitive="asteroid" seed="5" color="#e08a3c" metalness="0.5" roughness="0.4" glow="#ff5a10" glowStrength="0.05"/>
  <PhysicsModel name="emberite" density="300" drag="0.4"><Hull mesh="emberite"/></PhysicsModel>
  <Prefab name="boulder" mesh="emberite" physicsModel="emberite" scale="20">
    <Billboard size="5" color="#ff6a20" brightness="0.5" additive="true"/>
    <Health points="90"/>
    <Debris prefab="chunk" count="2" speed="14 20" spin="10 40"/>
  </Prefab>
  <Prefab name="chunk" mesh="emberite" physicsModel="emberite" scale="9">
    <Billboard size="5" color="#ff6a20" brightness="0.5" additive="true"/>
    <Health points="30"/>
    <Debris prefab="nugget" count="2" speed="5 10"/>
  </Prefab>

  <!-- Its sensor is far larger than it looks, so a near miss scoops it. -->
  <Mesh name="nugget" primitive="asteroid" seed="6" scale="2" color="#ffc060" glow="#ff8a20"/>
  <PhysicsModel name="nugget" response="sensor" drag="0.8"><Sphere radius="18"/></PhysicsModel>
  <Prefab name="nugget" mesh="nugget" physicsModel="nugget">
    <Billboard size="16" color="#ff9a30" additive="true"/>
  </Prefab>

  <Sound name="scoop" like="gate" pitch="1.5" volume="0.6"/>
  <On event="collision" entity="player" otherPrefab="nugget" test="ore &lt; hold">
    <Destroy entity="event.other"/>
    <Set name="ore" to="ore + 1"/>
    <Play sound="scoop"/>
  </On>
  <On event="collision" entity="player" test="event.impulse > 15000" once="true">
    <Message speaker="Tock" text="That was one of the rocks."/>
  </On>

  <PhysicsEntity name="player" prefab="miner"/>
  <Entity name="buoy" position="-100 150 500">
    <Billboard size="40" color="#50c8ff" additive="true" brightness="2"/>
    <Nameplate text="Jump buoy"/>
  </Entity>

  <Scatter count="18" position="1000 0 0" shape="ring" radius="330" thickness="140" spin="2 8" seed="2">
    <PhysicsEntity prefab="boulder"/>
  </Scatter>
  <Scatter count="900" position="1000 0 0" shape="ring" radius="2600" innerRadius="480" thickness="600"
           scale="4 36" spin="0 6" clearance="150">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>

  <Sky seed="31" color="#6a2414" accent="#f0a030"/>
  <Sun direction="-0.3 0.35 0.85" color="#ffd8b0" size="4"/>
  <Entity position="40000 9000 -26000">
    <Planet kind="rocky" radius="9000" seed="12" color="#3a2420" accent="#a0603c" atmosphere="0"/>
  </Entity>
</level>
