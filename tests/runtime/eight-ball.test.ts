import { describe, expect, test } from 'vitest';
import { judge } from '../../src/features/pool/eight-ball.ts';
import { eightBallText } from '../../src/features/pool/words.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { presets } from '../../src/presets/index.ts';
import { poolBall } from '../../src/presets/pool-table.ts';
import { Rig } from './rig.ts';

const BREAK = { turn: 0, isBreak: true, inHand: true };
const OPEN = { turn: 0, isBreak: false, inHand: false };
const SOLIDS = { ...OPEN, solids: 0 };
const STRIPES = { ...OPEN, turn: 1, solids: 0 };

/** `0-3` is a hit between balls, `3|` one on a cushion, and `3o` a drop. */
function contactsOf(script: string) {
  return [...script.matchAll(/(\d+)([-|o])(\d*)/g)].map(([, ball, sign, other]) => ({
    ball: Number(ball),
    meets: { '-': 'ball', '|': 'cushion', o: 'pocket' }[sign],
    other: Number(other),
  }));
}

describe('the rules', () => {
  const ALL = [1, 2, 8, 9, 10];
  const goesOn = { turn: 0, inHand: false };
  const passes = { turn: 1, inHand: false };
  const fouls = (foul) => ({ turn: 1, inHand: true, last: { foul } });

  test.each([
    ['a break that pots leaves the table open', BREAK, '0-1 9o', ALL, { ...goesOn, solids: undefined }],
    ['a dry break with four balls to a cushion', BREAK, '0-1 1| 2| 9| 10|', ALL, passes],
    [
      'the cue ball is not one of the four, nor is a ball twice',
      BREAK,
      '0-1 0| 1| 1| 2| 9|',
      ALL,
      fouls('weakBreak'),
    ],
    ['a scratch on the break', BREAK, '0-1 2o 0o', ALL, fouls('scratch')],
    ['the 8 on the break', BREAK, '0-1 8o', ALL, { ...goesOn, winner: undefined }],
    ['the 8 and a scratch on the break', BREAK, '0-1 8o 0o', ALL, { ...fouls('scratch'), winner: undefined }],
    ['the first pot chooses', OPEN, '0-9 9o', ALL, { ...goesOn, solids: 1 }],
    ['even off the other group, and with both down', OPEN, '0-9 1-9 1o 9o', ALL, { ...goesOn, solids: 0 }],
    ['but not on a foul', OPEN, '0-9 9o 0o', ALL, { ...fouls('scratch'), solids: undefined }],
    ['the 8 first on an open table', OPEN, '0-8 1-8 1o', ALL, { ...fouls('wrongBall'), solids: undefined }],
    ['a pot of one’s own', SOLIDS, '0-1 1o', ALL, goesOn],
    ['one of each', SOLIDS, '0-1 9o 1o', ALL, goesOn],
    ['only the opponent’s', SOLIDS, '0-1 1-9 9o', ALL, passes],
    ['a safety', SOLIDS, '0-1 0|', ALL, passes],
    ['a kick', SOLIDS, '0| 0-1 1|', ALL, passes],
    ['a cushion before the hit only', SOLIDS, '0| 0-1', ALL, fouls('noCushion')],
    ['no hit', SOLIDS, '0| 0|', ALL, fouls('noHit')],
    ['the opponent’s ball first', SOLIDS, '0-9 0-1 1o', ALL, fouls('wrongBall')],
    ['the second player has the other group', STRIPES, '0-1 1|', ALL, { turn: 0, inHand: true }],
    ['the 8 too soon', SOLIDS, '0-1 1-8 8o', ALL, { winner: 1 }],
    ['the 8 along with the last of the group', SOLIDS, '0-1 1o 8o', [1, 8, 9], { winner: 1 }],
    ['the 8 in its turn', SOLIDS, '0-8 8o', [8, 9], { winner: 0 }],
    ['and for the second player', STRIPES, '0-8 8o 1o', [1, 8], { winner: 1 }],
    ['the 8 with a scratch', SOLIDS, '0-8 8o 0o', [8, 9], { winner: 1 }],
    ['the 8 off the wrong ball', SOLIDS, '0-9 8-9 8o', [8, 9], { winner: 1 }],
    ['a scratch that leaves the 8 up', SOLIDS, '0-8 0o', [8, 9], { ...fouls('scratch'), winner: undefined }],
    ['nothing after the end', { ...SOLIDS, winner: 1 }, '0-8 8o', [8, 9], { winner: 1 }],
  ])('%s', (_, game, script, balls, expected) => {
    const contacts = contactsOf(script);
    const left = balls.filter((ball) => !script.match(new RegExp(`\\b${ball}o`)));
    expect({ solids: undefined, winner: undefined, ...judge(game, contacts, left) }).toMatchObject(expected);
  });
});

/** Balls by number, at rest in a game that stands so. The cue ball has the id 0. */
function tableOf(eightBall, places) {
  const spheres = Object.entries(places).map(([number, [x, y]]) => poolBall(Number(number), { x, y }));
  const rig = new Rig({ ...presets.eightBall(), game: { shots: 4, pocketed: [], eightBall }, spheres });
  rig.pause();
  return rig;
}

const shotOf = (x, y, height = 0, id = 0) => ({
  type: 'shoot',
  id,
  velocity: { x, y },
  tip: { side: 0, height },
});

function finish(rig: Rig) {
  rig.call({ type: 'skipToRest' });
  rig.step(50);
  const { score } = rig.status;
  return eightBallText(score, score.eightBall, 'easy');
}

function play(rig: Rig, shot) {
  rig.command(shot);
  return finish(rig);
}

// The 3 and the 11 stand at the side pockets, in line with the cue ball.
const PLACES = { 0: [0, 0], 3: [0, 0.4], 5: [0.5, 0], 8: [-0.8, 0], 11: [0, -0.4] };
const POT = shotOf(0, 1.5, -0.25);
const FOLLOW_IN = shotOf(0, 2, 0.4);

describe('shots on the table', () => {
  test.each([
    [OPEN, POT, 'You potted the 3, and have the solids. Your shot again.'],
    [SOLIDS, POT, 'You potted the 3. Your shot again.'],
    [SOLIDS, FOLLOW_IN, 'Your foul: the cue ball dropped. Ball in hand to the computer.'],
    [SOLIDS, shotOf(0.2, 0.2), 'Your foul: the cue ball hit no ball. Ball in hand to the computer.'],
    [SOLIDS, shotOf(0.5, 0), 'Your foul: no ball met a cushion after the hit. Ball in hand to the computer.'],
    [SOLIDS, shotOf(-1.5, 0), 'Your foul: the 8 was hit first, too soon. Ball in hand to the computer.'],
    [STRIPES, POT, 'The computer’s foul: the 3 was hit first, an opponent’s ball. Ball in hand to you.'],
    [SOLIDS, shotOf(1.5, 0.05), 'The computer’s shot.'],
  ])('in the game %j, the shot %j', (game, shot, text) => {
    expect(play(tableOf(game, PLACES), shot)).toBe(text);
  });

  test.each([
    [{}, POT, 'The 8 is down. You win!'],
    [{}, FOLLOW_IN, 'You potted the 8 on a foul: the cue ball dropped. The computer wins!'],
    [{ 2: [1, 0] }, POT, 'You potted the 8 on a foul: the 8 was hit first, too soon. The computer wins!'],
  ])('on the 8, beside %j, the shot %j', (others, shot, text) => {
    expect(play(tableOf(SOLIDS, { 0: [0, 0], 8: [0, 0.4], 11: [1, 0.3], ...others }), shot)).toBe(text);
  });

  test('a soft break is a foul, and a firm one is not', () => {
    const [soft, firm] = [1.5, 8].map((speed) => play(new Rig(presets.eightBall()), shotOf(speed, 0)));
    expect(soft).toMatch(/^Your foul: under 4 balls met a cushion on the break/);
    expect(firm).not.toMatch(/foul/);
  });

  test('each rack breaks in its own way, lawfully at the usual power, and the players break in turn', () => {
    const games = [1, 2, 3, 4, 5, 6].map((seed) => {
      const rig = new Rig(presets.eightBall({ seed }));
      play(rig, shotOf(8, 0));
      const { last } = rig.status.score.eightBall;
      return { last, place: rig.snapshot().spheres.find(({ label }) => label === '8') };
    });
    expect(games.map(({ last }) => [last.player, last.foul === 'weakBreak'])).toEqual(
      [0, 1, 0, 1, 0, 1].map((player) => [player, false]),
    );
    expect(
      new Set(games.map(({ place }) => `${place.x.toFixed(1)} ${place.y.toFixed(1)}`)).size,
    ).toBeGreaterThan(4);
  });

  test('the 8 that drops on the break comes back to the foot spot', () => {
    const rig = tableOf(BREAK, { 0: [0, 0], 8: [0, 0.4], 11: [1, 0.3] });
    expect(play(rig, POT)).toBe(
      'The 8 dropped on the break, and comes back. Your shot again: the table is open.',
    );
    expect(rig.snapshot().spheres.at(-1)).toMatchObject({ label: '8', x: 0.635, y: 0 });
    expect(rig.status.score.pocketed).toEqual([]);
  });

  test('a ball that is moved in mid-shot leaves the hits as they were, and voids the pots', () => {
    const rig = tableOf(SOLIDS, PLACES);
    rig.command(POT);
    rig.command({ type: 'place', id: 2, changes: { x: 0.6, y: 0 } });
    finish(rig);
    expect(rig.status.score).toMatchObject({
      remaining: [3, 5, 8, 11],
      eightBall: { last: { firstHit: 3, potted: [] } },
    });
  });

  test('a ball that drops with no shot comes back, and decides nothing', () => {
    const rig = tableOf(SOLIDS, PLACES);
    rig.command({ type: 'set', kind: 'spheres', ids: [3], changes: { x: 0, y: 0.55, vy: 1 } });
    rig.command({ type: 'remove', selection: { spheres: [1] } });
    finish(rig);
    expect(rig.status.score).toMatchObject({ remaining: [5, 8, 11], eightBall: SOLIDS });
  });
});

describe('ball in hand', () => {
  const putDown = (rig, x, y, id = 0) => rig.command({ type: 'putDown', id, x, y });

  test('goes anywhere that has room and is no pocket, until the shot, and Reset forgets it', () => {
    const rig = tableOf({ ...SOLIDS, inHand: true }, PLACES);
    putDown(rig, 0.49, 0);
    const cue = () => rig.snapshot().spheres[0];
    expect(cue().x).toBeCloseTo(0.5 - 0.05715, 6);
    putDown(rig, 0, 0.65);
    expect(cue().y).toBe(0);
    putDown(rig, 0, 0.2);
    expect(play(rig, POT)).toMatch(/^You potted the 3/);
    expect(putDown(rig, 0, 0).message).toBe('The cue ball can be moved only with ball in hand.');
    rig.call({ type: 'reset' });
    expect(cue()).toMatchObject({ x: 0, y: 0 });
  });

  test('keeps behind the head string for the break', () => {
    const rig = new Rig(presets.eightBall());
    expect(putDown(rig, -0.6, 0).message).toBe('The break is played from behind the head string.');
    putDown(rig, -0.9, 0.3);
    expect(rig.snapshot().spheres[0]).toMatchObject({ x: -0.9, y: 0.3 });
  });
});

describe('the game is kept', () => {
  const FOUL = 'Your foul: the 11 was hit first, an opponent’s ball. Ball in hand to the computer.';

  /** The 11 has been hit, and is on its way to the pocket. */
  function midShot() {
    const rig = tableOf(SOLIDS, PLACES);
    rig.command(shotOf(0, -1.5, -0.25));
    rig.step(20);
    expect(rig.status.score).toMatchObject({ isInPlay: true, pocketed: [] });
    return rig;
  }

  test.each([
    ['a file', (rig) => ({ scene: parseScene(stringifyScene(rig.snapshot())) })],
    ['a draft', (rig) => ({ draft: rig.call({ type: 'draft' }).value })],
  ])('in %s from the middle of a shot', (_, sourceOf) => {
    const rig = new Rig({});
    rig.call({ type: 'load', source: sourceOf(midShot()) });
    expect(finish(rig)).toBe(FOUL);
  });

  test('through Start from here, a stop at a hit, a rewind, Undo and Redo', () => {
    const restarted = midShot();
    restarted.call({ type: 'startFromHere' });
    expect(finish(restarted)).toBe(FOUL);

    const rig = tableOf(SOLIDS, PLACES);
    rig.command(shotOf(0, -1.5, -0.25));
    rig.call({ type: 'runToCollision' });
    expect(finish(rig)).toBe(FOUL);
    const end = rig.snapshot();
    rig.seek(0.1);
    expect(rig.status.score).toMatchObject({ isInPlay: true, eightBall: SOLIDS });
    rig.seek(100);
    expect(rig.snapshot()).toEqual(end);
    rig.restore('undo');
    expect(rig.snapshot().game).toEqual({ shots: 4, pocketed: [], eightBall: SOLIDS });
    rig.restore('redo');
    expect(rig.snapshot()).toEqual(end);
  });
});
