// The geometry of the rail map: from Python's places to SVG paths.

import type { RailMap } from "../shapes";

export type Place = RailMap["route"][0];

const RADII = [138, 158, 174];

export const radius = (track: number) => RADII[track] ?? 0;

export function point(distance: number, turn: number): [number, number] {
  const angle = turn * 2 * Math.PI;
  const round = (value: number) => Math.round(value * 10) / 10;
  return [round(distance * Math.sin(angle)), round(-distance * Math.cos(angle))];
}

/** Track follows the circle, and eases from one radius to the next like a set of points. */
function rail([fromTrack, fromTurn]: Place, [toTrack, toTurn]: Place): string {
  const from = radius(fromTrack);
  if (fromTrack === toTrack) {
    const [large, clockwise] = [Math.abs(toTurn - fromTurn) > 0.5, toTurn > fromTurn].map(Number);
    return `M${point(from, fromTurn)}A${from} ${from} 0 ${large} ${clockwise} ${point(from, toTurn)}`;
  }
  const pieces = Math.ceil(Math.abs(toTurn - fromTurn) * 110) || 1;
  const points = Array.from({ length: pieces + 1 }, (_, i) => {
    const along = i / pieces;
    const eased = along * along * (3 - 2 * along);
    const distance = from + (radius(toTrack) - from) * eased;
    return point(distance, fromTurn + (toTurn - fromTurn) * along);
  });
  return `M${points.join("L")}`;
}

export function rails(places: Place[], include: (step: number) => boolean = () => true): string {
  return places.map((to, i) => (i && include(i) ? rail(places[i - 1] ?? to, to) : "")).join("");
}

/** Stations are strokes of no length with round ends, which is one element for them all. */
export function dots(places: Place[]): string {
  return places.map(([track, turn]) => `M${point(radius(track), turn)}h0`).join("");
}

/** In narrow letters. Chinese, Japanese and Korean ones count twice. */
export const width = (word: string) => [...word.replace(/[\u2e80-\uffff]/g, "xx")].length;

export function clip(word: string, most: number): string {
  const letters = [...word];
  if (width(word) <= most) return word;
  while (width(letters.join("")) >= most) letters.pop();
  return `${letters.join("")}…`;
}
