// Carom and its peers behind one interface. The peers are set up for this job rather than for games: no
// damping, sleep or continuous collision, no bounce threshold, and one thread. Only a sphere with friction can
// turn. They have no magnets, and take those as inelastic spheres.

import { World } from '../../src/engine/world.ts';
import type { CompleteScene, Sphere, Table } from '../../src/scene/types.ts';

export const STEP = 1 / 60;

export type Motion = Pick<Sphere, 'x' | 'y' | 'vx' | 'vy'>;

export interface Simulation {
  step(): void;
  motion(): Motion[];
}

function restitutionOf({ mode, restitution }: Sphere): number {
  return mode === 'elastic' ? 1 : restitution;
}

function densityOf({ mass, radius }: Sphere): number {
  return mass / (Math.PI * radius * radius);
}

/** Four thick boxes whose inner faces are the rails. */
function rails({ width, height }: Table) {
  const half = 5;
  return [1, -1].flatMap((side) => [
    { x: side * (width / 2 + half), y: 0, halfWidth: half, halfHeight: height / 2 + 2 * half },
    { x: 0, y: side * (height / 2 + half), halfWidth: width / 2 + 2 * half, halfHeight: half },
  ]);
}

function carom(scene: CompleteScene): Simulation {
  const world = new World(scene);
  return { step: () => world.step(STEP), motion: () => world.spheres() };
}

async function box2d(scene: CompleteScene): Promise<Simulation> {
  const { default: createBox2D } = await import('box2d3-wasm');
  const b2 = await createBox2D({ pthreadCount: 0 });
  /** The number that Box2D's manual recommends. */
  const subSteps = 4;
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(scene.gravity.x, scene.gravity.y);
  Object.assign(worldDef, {
    enableSleep: false,
    enableContinuous: false,
    restitutionThreshold: 0,
    maximumLinearSpeed: 1e5,
  });
  const world = b2.b2CreateWorld(worldDef);
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.material.friction = scene.table.contactFriction;
  shapeDef.material.restitution = scene.table.restitution;
  const bodyDef = b2.b2DefaultBodyDef();
  for (const { x, y, halfWidth, halfHeight } of rails(scene.table)) {
    bodyDef.position.Set(x, y);
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, bodyDef), shapeDef, b2.b2MakeBox(halfWidth, halfHeight));
  }
  const circle = new b2.b2Circle();
  circle.center.Set(0, 0);
  const bodies = scene.spheres.map((sphere) => {
    bodyDef.type = sphere.fixed ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    bodyDef.position.Set(sphere.x, sphere.y);
    bodyDef.linearVelocity.Set(sphere.vx, sphere.vy);
    bodyDef.motionLocks.angularZ = sphere.contactFriction === 0;
    shapeDef.material.friction = sphere.contactFriction;
    shapeDef.density = densityOf(sphere);
    shapeDef.material.restitution = restitutionOf(sphere);
    circle.radius = sphere.radius;
    const body = b2.b2CreateBody(world, bodyDef);
    b2.b2CreateCircleShape(body, shapeDef, circle);
    return body;
  });
  for (const { kind, a, b, x = 0, y = 0, length, stiffness } of scene.links ?? []) {
    const jointDef = b2.b2DefaultDistanceJointDef();
    bodyDef.type = b2.b2BodyType.b2_staticBody;
    bodyDef.position.Set(x, y);
    bodyDef.linearVelocity.Set(0, 0);
    jointDef.base.bodyIdA = bodies[a];
    jointDef.base.bodyIdB = b === undefined ? b2.b2CreateBody(world, bodyDef) : bodies[b];
    jointDef.base.collideConnected = true;
    // Box2D takes a spring's frequency with its own two bodies.
    const give = 1 / scene.spheres[a].mass + (b === undefined ? 0 : 1 / scene.spheres[b].mass);
    const hertz = Math.sqrt(stiffness * give) / (2 * Math.PI);
    Object.assign(jointDef, { length, enableSpring: kind === 'spring', hertz, dampingRatio: 0 });
    b2.b2CreateDistanceJoint(world, jointDef);
  }
  return {
    step: () => b2.b2World_Step(world, STEP, subSteps),
    motion: () =>
      bodies.map((body) => {
        const [position, velocity] = [b2.b2Body_GetPosition(body), b2.b2Body_GetLinearVelocity(body)];
        const motion = { x: position.x, y: position.y, vx: velocity.x, vy: velocity.y };
        position.delete();
        velocity.delete();
        return motion;
      }),
  };
}

async function rapier(scene: CompleteScene): Promise<Simulation> {
  const { default: RAPIER } = await import('@dimforge/rapier2d-compat');
  await RAPIER.init();
  const world = new RAPIER.World(scene.gravity);
  world.timestep = STEP;
  for (const { x, y, halfWidth, halfHeight } of rails(scene.table)) {
    const rail = RAPIER.ColliderDesc.cuboid(halfWidth, halfHeight).setTranslation(x, y);
    world.createCollider(
      rail.setFriction(scene.table.contactFriction).setRestitution(scene.table.restitution),
    );
  }
  const bodies = scene.spheres.map((sphere) => {
    const description = (sphere.fixed ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic())
      .setCanSleep(false)
      .setCcdEnabled(false);
    if (sphere.contactFriction === 0) description.lockRotations();
    const body = world.createRigidBody(
      description.setTranslation(sphere.x, sphere.y).setLinvel(sphere.vx, sphere.vy),
    );
    const ball = RAPIER.ColliderDesc.ball(sphere.radius).setDensity(densityOf(sphere));
    world.createCollider(
      ball.setFriction(sphere.contactFriction).setRestitution(restitutionOf(sphere)),
      body,
    );
    return body;
  });
  return {
    step: () => world.step(),
    motion: () => bodies.map((body) => ({ ...body.translation(), vx: body.linvel().x, vy: body.linvel().y })),
  };
}

/** Matter is tuned for pixels, and its velocities are per step. */
const PIXELS = 50;

async function matter(scene: CompleteScene): Promise<Simulation> {
  const { default: Matter } = await import('matter-js');
  Object.assign(Matter.Resolver, { _restingThresh: 1e-3 });
  const engine = Matter.Engine.create({
    enableSleeping: false,
    gravity: { ...scene.gravity, scale: PIXELS / 1e6 },
  });
  const surface = (friction: number) => ({ friction, frictionStatic: friction > 0 ? 1 : 0, frictionAir: 0 });
  const walls = rails(scene.table).map(({ x, y, halfWidth, halfHeight }) => {
    const size = [2 * halfWidth * PIXELS, 2 * halfHeight * PIXELS] as const;
    const wall = Matter.Bodies.rectangle(x * PIXELS, y * PIXELS, ...size, { isStatic: true });
    return Object.assign(wall, surface(scene.table.contactFriction), {
      restitution: scene.table.restitution,
    });
  });
  const bodies = scene.spheres.map((sphere) => {
    const options = { ...surface(sphere.contactFriction), restitution: restitutionOf(sphere) };
    const body = Matter.Bodies.circle(sphere.x * PIXELS, sphere.y * PIXELS, sphere.radius * PIXELS, options);
    Matter.Body.setMass(body, sphere.mass);
    if (sphere.contactFriction === 0) Matter.Body.setInertia(body, Infinity);
    Matter.Body.setVelocity(body, { x: sphere.vx * PIXELS * STEP, y: sphere.vy * PIXELS * STEP });
    if (sphere.fixed) Matter.Body.setStatic(body, true);
    Object.assign(body, options);
    return body;
  });
  Matter.Composite.add(engine.world, [...walls, ...bodies]);
  return {
    step: () => Matter.Engine.update(engine, 1000 * STEP),
    motion: () =>
      bodies.map(({ position, velocity }) => ({
        x: position.x / PIXELS,
        y: position.y / PIXELS,
        vx: velocity.x / PIXELS / STEP,
        vy: velocity.y / PIXELS / STEP,
      })),
  };
}

/** Carom, then its peers from the quickest down. */
export const CONTENDERS: Record<string, (scene: CompleteScene) => Simulation | Promise<Simulation>> = {
  Carom: carom,
  'Box2D v3': box2d,
  Rapier: rapier,
  Matter: matter,
};
