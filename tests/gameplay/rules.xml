<!-- Every tag of rules, with nothing that touches. Tests restore it and mutate it. -->
<level player="player">
  <Variable name="credits" value="40" keep="game"/>
  <Variable name="ticks" value="0"/>
  <Variable name="mood" value="calm"/>
  <Variable name="armed" value="false"/>
  <Sound name="coin" like="gate" pitch="2"/>
  <Music volume="0.5"/>
  <Gauge label="Credits" value="credits" text="${credits} cr"/>
  <Gauge label="Hull" value="100 - player.Health.damage" min="0" max="player.Health.points" test="not armed"/>

  <PhysicsModel name="ball"/>
  <Prefab name="spark"><Lifetime seconds="0.3"/></Prefab>
  <Prefab name="ash"><Lifetime seconds="0.5"/></Prefab>
  <PhysicsEntity name="player" physicsModel="ball" velocity="3 0 0" angularVelocity="0 30 0">
    <Health points="100"/>
    <Nameplate text="You"/>
  </PhysicsEntity>

  <On event="start">
    <Menu title="Shop" text="You have ${credits}." pause="false">
      <Item text="Guns" test="credits >= 30 and not armed" stay="true">
        <Set name="credits" to="credits - 30"/>
        <Elapsed seconds="0.4"/>
        <Set name="armed" to="true"/>
      </Item>
      <Item text="Leave"><Music fade="1" volume="0.8"/></Item>
    </Menu>
  </On>
  <Every seconds="0.2">
    <Set name="ticks" to="ticks + 1"/>
    <Spawn prefab="spark" group="sparks" mark="player" axes="mark" position="20 0 0"/>
    <If test="ticks % 2 == 0 or random() &lt; 0.3">
      <Set name="mood" to="'even ' + ticks"/>
      <Else><Set name="player.Health.damage" to="min(90, ticks / 2)"/></Else>
    </If>
  </Every>
  <On event="destroyed" prefab="spark" test="distance(event.entity, player) > 1">
    <Elapsed seconds="0.35"/>
    <Spawn prefab="ash" count="3" formation="ring" spacing="2" speed="1" mark="event.entity"/>
    <Play sound="coin" at="event.entity"/>
    <Message text="${count(ash)} ashes" speaker="Vega" seconds="0.1"/>
  </On>
  <On event="sound" once="true"><Destroy group="sparks"/></On>

  <Mission>
    <Until test="armed and ticks >= 20" text="Count to 20 (${ticks})" collect="ash"/>
    <Destroyed group="sparks" count="22"/>
    <Win text="${credits} left"/>
  </Mission>
</level>
