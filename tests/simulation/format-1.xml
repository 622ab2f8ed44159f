<!-- The level of format-1.save, which has W held for 2 s and credits set to 70. -->
<level name="Sample">
  <Variable name="credits" value="0" keep="game"/>
  <Variable name="laps" value="0"/>
  <PhysicsModel name="ball"/>
  <Prefab name="drone" physicsModel="ball" controller="patrol"/>
  <MotorController name="keys"><Motor key="W" force="3 0 0"/></MotorController>
  <TargetController name="patrol" maxForce="20" maxTorque="5">
    <Target position="0 200 60"/>
    <Target position="0 90 0" mark="ship"/>
  </TargetController>

  <PhysicsEntity name="ship" physicsModel="ball" controller="keys">
    <Entity name="lamp" position="0 2 0"><Billboard image="lamp.png"/></Entity>
  </PhysicsEntity>
  <PhysicsEntity name="scout" prefab="drone" position="0 200 0"/>
  <Scatter count="5" radius="200" position="0 -900 0" spin="5 20"><PhysicsEntity physicsModel="ball"/></Scatter>

  <Mission>
    <Elapsed seconds="1"/>
    <Spawn prefab="drone" name="late" position="0 400 0"/>
    <Message text="Here it comes." portrait="lamp.png"/>
    <Elapsed seconds="60"/>
  </Mission>
</level>
