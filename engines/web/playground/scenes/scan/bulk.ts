import { Box3, Vector3 } from "three";

const SAMPLE = 10_000;

/** The box around the bulk of the points, whatever strays there are, such as a row of 0, 0, 0 in a survey. */
export function bulkOf(positions: Float32Array | Float64Array): Box3 {
  const step = 3 * Math.ceil(positions.length / 3 / SAMPLE);
  const all = Array.from({ length: Math.ceil(positions.length / step) }, (_, i) =>
    new Vector3().fromArray(positions, i * step),
  );
  const finite = all.filter((point) => Number.isFinite(point.lengthSq()));
  const middle = quantiles(finite, 0.5);
  const usual = quantile(
    finite.map((point) => point.distanceTo(middle)).filter((distance) => distance > 0),
    0.49,
  );
  const near = finite.filter((point) => point.distanceTo(middle) <= 100 * usual);
  return new Box3(quantiles(near, 0.02), quantiles(near, 0.98));
}

function quantile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)] ?? 0;
}

function quantiles(points: Vector3[], share: number): Vector3 {
  const along = (axis: number): number[] => points.map((point) => point.getComponent(axis));
  return new Vector3(...[0, 1, 2].map((axis) => quantile(along(axis), share)));
}
