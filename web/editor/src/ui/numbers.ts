import { tidy } from '../values/forms';

/** The power of ten that is `digits` places below the leading digit of `size`. */
export const stepFor = (size: number, digits: number): number =>
  10 ** (Math.floor(Math.log10(Math.abs(size) || 1)) - digits);

export const snap = (value: number, step: number): number =>
  tidy(Math.round(value / step) * step, 12);

/** The least of 1, 2 or 5 times a power of ten that is not below `size`. */
export function roundUp(size: number): number {
  const unit = stepFor(size, 0);
  return tidy(unit * ([1, 2, 5].find((factor) => unit * factor >= size) ?? 10));
}

export const formatCount = (count: number): string => Math.round(count).toLocaleString('en');
