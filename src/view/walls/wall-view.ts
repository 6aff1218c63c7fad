import { CustomBlending, Group, MinEquation, OneFactor, OneMinusSrcAlphaFactor, ZeroFactor } from 'three';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { WallState } from '../../scene/types.ts';
import { changeDetector } from '../gpu/lists.ts';
import {
  DRAW_ORDER,
  type Drawable,
  type MaterialSpec,
  type Resources,
  setDefines,
  setQuadCount,
  setVertexCount,
} from '../gpu/resources.ts';
import type { Highlights, KindView } from '../kind/kind-view.ts';
import type { Sightline } from '../kind/sightline.ts';
import { OVER_SCENERY, SCENERY_ORDER, type Stage } from '../stage/stage.ts';
import { type BarHalos, BarList } from './bar-list.ts';
import { BOX_VERTICES, SHADOW, SOLID } from './bar-shaders.ts';
import { type Bar, glowOf } from './bars.ts';
import { type DrawnWall, type PickedWall, pickWall, WallData } from './wall-data.ts';

/** Soft edges by multisampling, with which walls that meet can be drawn in any order. */
const STILL_SOLID = {
  ...SOLID,
  ...OVER_SCENERY,
  blendSrc: OneFactor,
  blendDst: ZeroFactor,
  alphaToCoverage: true,
};
/** The darkest shadow counts, so that those of walls that meet do not add up. */
const STILL_SHADOW: MaterialSpec = {
  ...SHADOW,
  defines: { SCENERY: true },
  blending: CustomBlending,
  blendSrc: ZeroFactor,
  blendDst: OneFactor,
  blendEquationAlpha: MinEquation,
};

export type WallFilter = (wall: WallState) => boolean;

type Finish = 'wood' | 'fitting' | 'glow' | 'ghost';
/** Still walls hide their glows by depth. Sliding ones have soft edges, and so are drawn over them. */
const STILL_ORDER: Finish[] = ['wood', 'fitting', 'glow', 'ghost'];
const SLIDING_ORDER: Finish[] = ['glow', 'wood', 'fitting', 'ghost'];

const finishOf = ({ style }: Bar): Finish =>
  style === 'wood' || style === 'ghost' || style === 'glow' ? style : 'fitting';

/** Lists the walls' bars by finish, and gives the number of pieces in each. */
function writeBars(list: BarList, walls: readonly DrawnWall[], order: Finish[]): Record<Finish, number> {
  const solids = walls.flatMap((drawn) => drawn.bars);
  const bars = [...solids, ...solids.filter(({ heat }) => heat !== undefined).map(glowOf)];
  const pieces = { wood: 0, fitting: 0, glow: 0, ghost: 0 };
  list.begin(bars);
  for (const finish of order) {
    const first = list.pieces;
    for (const bar of bars) if (finishOf(bar) === finish) list.add(bar);
    pieces[finish] = list.pieces - first;
  }
  return pieces;
}

/**
 * Walls that stand still are part of the stage's picture, in one draw call for the solid ones and one for
 * ghosts and glows. The few that slide are drawn in every frame, all at once. Ghosts cast no shadows.
 */
export class WallView implements KindView<PickedWall> {
  readonly layer = new Group();
  readonly data = new WallData();
  private readonly stillList: BarList;
  private readonly slidingList: BarList;
  private readonly still: Record<'solid' | 'sheer' | 'shadow', Drawable>;
  private readonly sliding: Record<'solid' | 'shadow', Drawable>;
  private painted: readonly DrawnWall[] = [];
  private readonly halosChanged = changeDetector();

  /** `finestRadius` gives the radius of the smallest sphere that must show behind a wall. */
  constructor(
    private readonly resources: Resources,
    private readonly stage: Stage,
    private readonly halos: BarHalos,
    private readonly finestRadius: () => number,
  ) {
    this.stillList = new BarList(resources.table());
    this.slidingList = new BarList(resources.table());
    const stillUniforms = { ...stage.uniforms, records: this.stillList.table.uniform };
    const still = (spec: MaterialSpec, order: number): Drawable =>
      resources.triangles({ ...spec, uniforms: stillUniforms }, order);
    const sheer = { ...SOLID, ...OVER_SCENERY, depthWrite: false };
    this.still = {
      solid: still(STILL_SOLID, SCENERY_ORDER.walls),
      sheer: still(sheer, SCENERY_ORDER.ghosts),
      shadow: still(STILL_SHADOW, SCENERY_ORDER.shadows),
    };
    const uniforms = { records: this.slidingList.table.uniform };
    this.sliding = {
      solid: resources.triangles({ ...SOLID, uniforms }, DRAW_ORDER.pistons),
      shadow: resources.triangles({ ...SHADOW, uniforms }, DRAW_ORDER.shadows),
    };
    stage.scenery.add(...Object.values(this.still));
    this.layer.add(...Object.values(this.sliding), halos.layer);
  }

  accept(frame: Frame): boolean {
    return this.data.accept(frame, this.finestRadius());
  }

  setBlend(blend: number): boolean {
    return this.data.setBlend(blend);
  }

  /** Only among the walls that `accepts` lets through, if it is given. */
  pick(sightline: Sightline, accepts?: WallFilter): PickedWall | null {
    const walls = this.data.all.filter(({ wall }) => accepts?.(wall) ?? true);
    return pickWall(walls, sightline);
  }

  update(highlights: Highlights): void {
    // With no table, the picture's alpha is the share of the page that shows, which walls take from.
    const seeThrough = this.resources.uniforms.seeThrough.value;
    const { solid, sheer } = this.still;
    solid.material.blendDstAlpha = seeThrough ? ZeroFactor : OneFactor;
    sheer.material.blendDstAlpha = seeThrough ? OneMinusSrcAlphaFactor : OneFactor;
    this.writeStill(this.data.still);
    this.writeSliding(this.data.sliding);
    this.writeHalos(highlights);
  }

  private writeHalos(highlights: Highlights): void {
    const { data } = this;
    if (!this.halosChanged(highlights, data.still, data.sliding)) return;
    const { hovered, selected, held } = highlights;
    const barsOf = (ids: readonly number[]): Bar[] => ids.flatMap((id) => data.drawn(id)?.bars[0] ?? []);
    this.halos.show({
      hovered: barsOf(hovered === null || held.includes(hovered) ? [] : [hovered]),
      selected: barsOf(selected),
      held: barsOf(held),
    });
  }

  private writeStill(still: readonly DrawnWall[]): void {
    if (still === this.painted) return;
    this.stage.stale ||= still.length + this.painted.length > 0;
    this.painted = still;
    const { solid, sheer, shadow } = this.still;
    const { wood, fitting, glow, ghost } = writeBars(this.stillList, still, STILL_ORDER);
    setDefines(solid.material, { WOOD: wood > 0, FITTING: fitting > 0, HEATED: glow > 0 });
    setDefines(sheer.material, { GLOW: glow > 0, GHOST: ghost > 0 });
    setVertexCount(solid, BOX_VERTICES * (wood + fitting));
    setVertexCount(sheer, BOX_VERTICES * (glow + ghost), BOX_VERTICES * (wood + fitting));
    setQuadCount(shadow, wood + fitting);
  }

  private writeSliding(walls: readonly DrawnWall[]): void {
    const { solid, shadow } = this.sliding;
    const { wood, fitting, glow, ghost } = writeBars(this.slidingList, walls, SLIDING_ORDER);
    setDefines(solid.material, {
      WOOD: wood > 0,
      FITTING: fitting > 0,
      HEATED: glow > 0,
      GLOW: glow > 0,
      GHOST: ghost > 0,
    });
    solid.material.depthWrite = wood + fitting > 0;
    setVertexCount(solid, BOX_VERTICES * this.slidingList.pieces);
    setQuadCount(shadow, wood + fitting, glow);
  }
}
