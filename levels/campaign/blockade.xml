<level name="The blockade" nameplates="marked"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../level.xsd">
  <Include file="common.xml"/>
  <Music file="campaign/drift.ogg"/>

  <Mission clock="false">
    <Set name="player.Health.points" to="player.Health.points + 40 * plates"/>
    <Message speaker="Redjack" text="The gardener! And you have brought my emberite. Leave it there, and you may go." wait="true"/>
    <Music file="campaign/battle.ogg"/>

    <!-- What the player bought decides the battle. -->
    <If test="upgrade == 'torpedoes'">
      <Set name="player.Launcher.ammo" to="8"/>
      <Message speaker="Tock" text="Halcyon will wait here. Lock on to the Magpie and launch. We have eight torpedoes, which is nearly enough. Mind her turrets."/>
      <Destroyed entity="Magpie" text="Sink the Magpie"/>
      <Message speaker="Redjack" text="Eleven years I had that ship. You will not have yours eleven minutes."/>
      <Else>
        <Set name="player.Gun.rate" to="9"/>
        <Spawn prefab="wingman" name="Vega" mark="player" axes="mark" position="-60 10 40"/>
        <GiveOrder entity="Halcyon" task="reach" target="beacon"/>
        <Message speaker="Vega" text="Vega, on your wing. Halcyon is running for Rime. Keep them off her!"/>
        <Protect entity="Halcyon">
          <Reach entity="Halcyon" mark="beacon" radius="150" text="See her past the Magpie"/>
        </Protect>
        <Message speaker="Redjack" text="Past me? Past ME? Open the bay. I will do it myself."/>
      </Else>
    </If>

    <Set name="launching" to="false"/>
    <Set name="player.Health.damage" to="0"/>
    <Set name="player.Launcher.ammo" to="0"/>
    <Message speaker="Tock" text="I have patched the hull with ${upgrade == 'torpedoes' ? 'the torpedo rack' : 'the galley'}. Here he comes."/>
    <Checkpoint/>
    <Spawn prefab="ace" name="Redjack" position="1900 300 -500" rotation.y="180"/>
    <Destroyed entity="Redjack" text="Defeat Redjack"/>

    <GiveOrder entity="Halcyon" task="reach" target="beacon"/>
    <GiveOrder group="wave" task="reach" position="0 9000 -9000"/>
    <Music file="campaign/waltz.ogg" fade="4"/>
    <Message speaker="Tock" text="He has bailed out, and the rest are running. I had us down to lose. I am glad to be wrong." wait="true"/>
    <Message speaker="Odile" text="Rime has Halcyon on its scopes, and they are ringing every bell they own. Come home, pilot." wait="true"/>
    <Win text="${exists(Magpie) ? 'The Magpie limps away without a captain' : 'The Magpie is scrap'}, and Rime will be warm this winter."/>

    <When>
      <Destroyed entity="Halcyon"/>
      <Lose text="Halcyon is lost, and the emberite with her."/>
    </When>
  </Mission>

  <!-- The carrier turns, and its fighters leave by the bow. They go for whoever is on the move. -->
  <Variable name="launching" value="true"/>
  <Every seconds="13" test="launching and count(wave) &lt; 4">
    <Spawn prefab="hunter" count="2" group="wave" mark="Magpie" axes="mark" position="180 0 0" velocity.x="40"/>
    <If test="speed(Halcyon) > 5"><GiveOrder group="wave" task="attack" target="Halcyon"/></If>
  </Every>
  <On event="hit" entity="Halcyon" test="Halcyon.Health.damage > Halcyon.Health.points / 2" once="true">
    <Message speaker="Tock" text="Halcyon is half holes. She needs the other half."/>
  </On>
  <Gauge label="Magpie" value="Magpie.Health.points - Magpie.Health.damage" max="Magpie.Health.points"
         test="upgrade == 'torpedoes' and exists(Magpie)" color="#ff6257"/>

  <PhysicsEntity name="player" prefab="miner" position="0 20 -50">
    <Launcher prefab="torpedo" position="3 -3 0" rate="0.15" ammo="0"/>
  </PhysicsEntity>
  <Prefab name="torpedo" prefab="missile" scale="1.8">
    <Missile damage="500" acceleration="40" fuel="12"/>
    <Trail color="#7fe0ff" width="1.4"/>
  </Prefab>

  <AttackController name="wingman" skill="0.1" maxForce="35000" maxSideForce="20000" maxTorque="12000" maxSpeed="80"/>
  <Prefab name="wingman" prefab="defender" controller="wingman" tint="#2f8cff">
    <Order task="guard" target="Halcyon"/>
    <Trail position="-3.9 -0.3 0"/>
  </Prefab>

  <PilotController name="haul" maxSpeed="28" maxForce="300000" maxSideForce="150000" maxTorque="4000000"/>
  <PhysicsEntity name="Halcyon" prefab="freighter" controller="haul" position="70 0 20">
    <Team name="fleet"/>
    <Health points="700"/>
    <Debris prefab="scrap" count="30" speed="10 40"/>
  </PhysicsEntity>
  <Entity name="beacon" position="3000 -100 300"><Billboard size="60" color="#50c8ff" additive="true" brightness="2"/></Entity>
  <PhysicsEntity prefab="gate" position="-160 0 0" scale="3"/>

  <PhysicsModel name="carrier" type="kinematic"><Hull mesh="freighter"/></PhysicsModel>
  <PhysicsEntity name="Magpie" prefab="freighter" physicsModel="carrier" scale="4" tint="#e0242c"
                 position="1900 60 -500" rotation.y="110" angularVelocity.y="1.5">
    <Team name="raiders"/>
    <Health points="4200"/>
    <Debris prefab="scrap" count="80" speed="20 70"/>
    <Entity prefab="turret" position="10 6 0"/>
    <Entity prefab="turret" position="-5 -6 0" rotation.x="180"/>
  </PhysicsEntity>
  <Mesh name="turret" primitive="cone" radius="1.2" height="4" color="#50545c"/>
  <TurretController name="gunner" turnRate="40" pitch="-10 85" targets="ships"/>
  <Prefab name="turret" mesh="turret" controller="gunner">
    <Gun position="2.5 0 0" rate="4" speed="350" range="500" damage="5" spread="1.5"/>
  </Prefab>

  <AttackController name="ace" skill="0.6" target="player" revenge="0" maxForce="45000" maxSideForce="25000" maxTorque="16000" maxSpeed="90"/>
  <Prefab name="ace" prefab="raider" controller="ace" tint="#ffb020"><Health points="650"/></Prefab>

  <Scatter count="500" shape="box" size="5000 240 3600" position="1600 -480 0" scale="5 40" spin="0 5">
    <PhysicsEntity prefab="rock1"/>
    <PhysicsEntity prefab="rock2"/>
    <PhysicsEntity prefab="rock3"/>
  </Scatter>
  <Sky seed="23" color="#2a2478" accent="#40c8d8"/>
  <Sun direction="-0.4 0.5 0.75" color="#e4f0ff"/>
  <Entity name="Rime" position="42000 -11000 12000" rotation.z="15">
    <Planet kind="rocky" radius="21000" seed="7" color="#6a94bc" accent="#eef4fc" atmosphere="1" atmosphereColor="#70b0ff"/>
  </Entity>
</level>
