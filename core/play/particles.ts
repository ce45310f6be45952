import { sprite, type burst, type ComponentValue } from '../components';
import { rotateVector } from '../math/quaternion';
import type { Transform3D, Vec3 } from '../math/transform';
import type { Handle, World } from '../world';

type Burst = ComponentValue<typeof burst>;

const MAX_PARTICLES = 10_000;

interface Particle {
  readonly handle: Handle;
  readonly settings: Burst;
  velocity: Vec3;
  age: number;
}

/** The particles of bursts, as sprite entities at the root of the World so that they outlive their source. */
export class Particles {
  private particles: Particle[] = [];
  private seed = 1;

  constructor(private readonly world: World) {}

  /** Particles fly outwards in the plane of `pose`, whose scale multiplies their speed and size. */
  emit(settings: Burst, pose: Transform3D): void {
    const { position, rotation, scale } = pose;
    const size: Vec3 = [settings.size * scale[0], settings.size * scale[1], 1];
    const count = Math.min(settings.count, MAX_PARTICLES - this.particles.length);
    for (let index = 0; index < count; index++) {
      const angle = ((index + this.random()) / count) * 2 * Math.PI;
      const speed = settings.speed * (1 + settings.spread * (this.random() * 2 - 1));
      const velocity = rotateVector(rotation, [
        Math.cos(angle) * speed * scale[0],
        Math.sin(angle) * speed * scale[1],
        0,
      ]);
      const handle = this.world.spawn({ name: 'Particle', transform: { position, rotation, scale: size } });
      this.paint(handle, settings, 1);
      this.particles.push({ handle, settings, velocity, age: 0 });
    }
  }

  step(seconds: number): void {
    this.particles = this.particles.filter((particle) => {
      const { handle, settings } = particle;
      const transform = this.world.tryGet(handle)?.transform;
      particle.age += seconds;
      if (!transform || particle.age >= settings.lifetime) {
        if (transform) this.world.despawn(handle);
        return false;
      }
      const [[x, y, z], [dx, dy, dz]] = [transform.position, particle.velocity];
      const kept = Math.max(0, settings.drag) ** seconds;
      this.world.setTransform(handle, {
        ...transform,
        position: [x + dx * seconds, y + dy * seconds, z + dz * seconds],
      });
      particle.velocity = [dx * kept, dy * kept, dz * kept];
      if (settings.fade) this.paint(handle, settings, 1 - particle.age / settings.lifetime);
      return true;
    });
  }

  private paint(handle: Handle, { texture, layer, tint }: Burst, opacity: number): void {
    this.world.setComponent(handle, sprite.type, {
      texture,
      layer,
      unlit: true,
      tint: [tint[0], tint[1], tint[2], tint[3] * opacity],
    });
  }

  /** Seeded, so that a run can be repeated. */
  private random(): number {
    this.seed = (this.seed * 48271) % 0x7fffffff;
    return this.seed / 0x7fffffff;
  }
}
