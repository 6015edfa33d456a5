// `linear` and `skeleton` through the interpolants under three.js's AnimationMixer, which have no Bezier easing.
// Usage: node three.js PATH_TO_THREE WORKLOAD COUNT FRAMES
'use strict';

const THREE = require(process.argv[2]);
const workload = process.argv[3];
const [count, frames] = process.argv.slice(4).map(Number);

// The Park-Miller generator, drawn in the same order as in timeline-benchmarks/Scenes.
let state = 20240229;
function nextNumber() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

function linearTracks() {
  // The sixteen shared curves come first, though these tracks use none.
  for (let draw = 0; draw < 64; draw++) nextNumber();
  return Array.from({ length: count }, () => {
    const [times, values] = [new Float64Array(8), new Float64Array(8)];
    for (let key = 0; key < 8; key++) {
      const jitter = 0.8 * (nextNumber() - 0.5);
      const place = key + (key === 0 || key === 7 ? 0 : jitter);
      times[key] = Math.floor(((place * 10) / 7) * 1000 + 0.5) / 1000;
      values[key] = 100 * nextNumber();
    }
    return new THREE.LinearInterpolant(times, values, 1);
  });
}

function skeletonTracks() {
  const times = Float64Array.from({ length: Math.floor(frames / 2) + 1 }, (_, key) => key / 30);
  return Array.from({ length: count }).flatMap(() => {
    const [translations, rotations, scales] = [[], [], []];
    let rotation = [0, 0, 0, 1];
    for (let key = 0; key < times.length; key++) {
      translations.push(nextNumber(), nextNumber(), nextNumber());
      rotation = rotation.map((part) => part + 0.2 * (nextNumber() - 0.5));
      const length = Math.hypot(...rotation);
      rotation = rotation.map((part) => part / length);
      rotations.push(...rotation);
      scales.push(0.5 + nextNumber(), 0.5 + nextNumber(), 0.5 + nextNumber());
    }
    return [
      new THREE.LinearInterpolant(times, Float64Array.from(translations), 3),
      new THREE.QuaternionLinearInterpolant(times, Float64Array.from(rotations), 4),
      new THREE.LinearInterpolant(times, Float64Array.from(scales), 3),
    ];
  });
}

const tracks = workload === 'skeleton' ? skeletonTracks() : linearTracks();
const values = new Float64Array(tracks.reduce((sum, track) => sum + track.valueSize, 0));

function sample(time) {
  let column = 0;
  for (const track of tracks) {
    const result = track.evaluate(time);
    for (let part = 0; part < result.length; part++) values[column++] = result[part];
  }
}

const probeFrames = [1, 3, 5, 7, 9].map((tenths) => Math.floor((tenths * frames) / 10) | 1);
let probes = [];
let best = Infinity;
for (let run = 0, spent = 0; run < 10 && spent < 1.5; run++) {
  probes = [];
  const start = process.cpuUsage();
  for (let frame = 0; frame < frames; frame++) {
    sample(frame / 60);
    if (probeFrames.includes(frame)) probes.push(...values.subarray(0, 2000));
  }
  const { user, system } = process.cpuUsage(start);
  best = Math.min(best, (user + system) / 1e6);
  spent += (user + system) / 1e6;
}
console.log(JSON.stringify({ nsPerValue: (best * 1e9) / frames / values.length, probes }));
