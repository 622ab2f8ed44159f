import { vec3 } from '../../src/math/vector';

/** A level with one ship, `ship`, that has a TargetController. Each part is XML or attributes. */
export function pilotLevel({
  targets,
  pilot = 'maxForce="35" maxTorque="5" loop="false"',
  model = '',
  shapes = '',
  ship = '',
  others = '',
  level = '',
}) {
  return `<level ${level}>
    <PhysicsModel name="ship" ${model}>${shapes}</PhysicsModel>
    <TargetController name="pilot" ${pilot}>${targets}</TargetController>
    <PhysicsEntity name="ship" physicsModel="ship" controller="pilot" ${ship}/>
    ${others}
  </level>`;
}

export function body(name, model, shapes, attributes) {
  return `<PhysicsModel name="${name}" ${model}>${shapes}</PhysicsModel>
    <PhysicsEntity name="${name}" physicsModel="${name}" ${attributes}/>`;
}

export function eventsOf(report, type, entity = 'ship') {
  return report.events.filter(
    (event) => event.type === type && [event.entity, event.other].includes(entity),
  );
}

/** Flies a second at a time until the report passes a test, so that no time is spent afterwards. */
export function runUntil(flight, seconds, isDone) {
  let report;
  do report = flight.run(1);
  while (report.time < seconds && !isDone(report));
  return report;
}

export function hasReached(count) {
  return (report) => eventsOf(report, 'target').length >= count;
}

export function axisOf(entity, local) {
  return vec3.transformQuat([], local, entity.rotation);
}
