// FOUNTAIN on three.quarks. A frame updates the particles and fills their instance buffers.
import { MeshBasicMaterial, Scene } from 'three';
import * as quarks from 'three.quarks';
import type { Player } from './measure.js';

const line = (from: number, to: number) =>
  new quarks.Bezier(from, (2 * from + to) / 3, (from + 2 * to) / 3, to);

export function quarksFountain(count: number): Player {
  const system = new quarks.ParticleSystem({
    looping: true,
    worldSpace: true,
    emissionOverTime: new quarks.ConstantValue(count / 2),
    shape: new quarks.ConeEmitter({ radius: 0.001, angle: (25 * Math.PI) / 180 }),
    startLife: new quarks.IntervalValue(1.5, 2.5),
    startSpeed: new quarks.IntervalValue(6, 10),
    startRotation: new quarks.IntervalValue(0, 2 * Math.PI),
    material: new MeshBasicMaterial(),
    behaviors: [
      new quarks.ApplyForce(new quarks.Vector3(0, -1, 0), new quarks.ConstantValue(9.81)),
      new quarks.RotationOverLife(new quarks.IntervalValue(-Math.PI, Math.PI)),
      new quarks.SizeOverLife(
        new quarks.PiecewiseBezier([
          [line(0.05, 0.2), 0],
          [line(0.2, 0.02), 0.3],
        ]),
      ),
      new quarks.ColorOverLife(
        new quarks.Gradient(
          [
            [new quarks.Vector3(1, 1, 1), 0],
            [new quarks.Vector3(1, 0.87, 0.53), 0.1],
            [new quarks.Vector3(1, 0.4, 0), 0.6],
            [new quarks.Vector3(0.27, 0, 0), 1],
          ],
          [
            [0, 0],
            [1, 0.1],
            [0.8, 0.6],
            [0, 1],
          ],
        ),
      ),
    ],
  });
  const renderer = new quarks.BatchedRenderer();
  new Scene().add(renderer, system.emitter);
  renderer.addSystem(system);
  return { frame: (dt) => renderer.update(dt), count: () => system.particleNum };
}
