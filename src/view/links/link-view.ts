import { DoubleSide } from 'three';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { DEFAULT_TABLE } from '../../scene/settings.ts';
import { clamp, normalized, ZERO } from '../../scene/vector.ts';
import type { DataTable } from '../gpu/data-table.ts';
import { areAlike } from '../gpu/lists.ts';
import {
  DRAW_ORDER,
  type Drawable,
  type Resources,
  setDefines,
  setQuadCount,
  setUniforms,
} from '../gpu/resources.ts';
import type { TensionColors } from '../instruments/instrument-layers.ts';
import type { DrawPass, Highlights, KindView } from '../kind/kind-view.ts';
import type { Sightline } from '../kind/sightline.ts';
import type { SphereView } from '../spheres/sphere-view.ts';
import { channelsOf } from '../theme/palette.ts';
import { LinkData } from './link-data.ts';
import { LINK_FRAGMENT } from './link-fragment.ts';
import { type LinkSetting, pickLink } from './link-picking.ts';
import { LINK_VERTEX } from './link-vertex.ts';
import { TensionScale } from './tension-scale.ts';

/** Pixels. Among smaller spheres, links have no joints, coils, gloss or shadows. */
const DETAILED_RADIUS = 4;
/** So many links or fewer have them at any size. */
const FEW = 300;

/** Rods, strings and springs, with their posts, shadows and halos, in one draw call. It picks a link by its id. */
export class LinkView implements KindView<number>, TensionColors {
  readonly layer: Drawable;
  /** Whether the last update left out shadows that would have shown. */
  spared = false;
  private readonly data: LinkData;
  private readonly tensionTable: DataTable;
  private readonly scale = new TensionScale();
  private setting: LinkSetting = { table: DEFAULT_TABLE, downhill: ZERO, leastGauge: 0 };
  private loads: Pick<Frame, 'tensions' | 'time'> = { tensions: new Float32Array(0), time: 0 };
  private wantsTension = false;

  constructor(
    private readonly resources: Resources,
    private readonly spheres: SphereView,
  ) {
    this.data = new LinkData(spheres.data, () => resources.table());
    this.tensionTable = resources.table();
    const { records, pieces } = this.data;
    const uniforms = {
      records: records.uniform,
      pieces: pieces.uniform,
      tensions: this.tensionTable.uniform,
    };
    this.layer = resources.triangles(
      {
        uniforms,
        shaders: [LINK_VERTEX, LINK_FRAGMENT],
        transparent: true,
        side: DoubleSide,
        forceSinglePass: true,
      },
      DRAW_ORDER.links,
    );
  }

  /** The links of the last frame, in order of id. */
  get list(): Frame['links'] {
    return this.data.list;
  }

  get topTension(): number | null {
    return this.wantsTension && this.list.length > 0 ? this.scale.top : null;
  }

  colorByTension(isOn: boolean): void {
    if (isOn === this.wantsTension) return;
    this.wantsTension = isOn;
    this.scale.reset();
    this.copyTensions();
  }

  accept(frame: Frame): boolean {
    const { links, tensions, time, settings, continuous } = frame;
    const isNew = this.data.accept(frame);
    const before = this.loads.tensions;
    this.loads = { tensions, time };
    if (links.length === 0) return isNew;
    // A few links must be easy to see, and a crowd of them must not merge.
    const leastGauge = clamp(360 / Math.sqrt(links.length), 2.5, 10);
    this.setting = { table: settings.table, downhill: normalized(settings.gravity), leastGauge };
    if (isNew && !continuous) this.scale.reset();
    this.copyTensions();
    return isNew || (this.wantsTension && !areAlike(tensions, before));
  }

  update(highlights: Highlights, { budget }: DrawPass): void {
    const { data, layer, list } = this;
    const { rod, string, spring, post, joint, knot } = data.counts;
    const isDetailed = list.length <= FEW || this.spheres.detail.largestRadius >= DETAILED_RADIUS;
    this.spared = isDetailed && list.length > budget.linkShadows;
    // The quads run: the shadows of all but the joints, and then the pieces themselves.
    const casters = rod + string + spring + post;
    const shadows = isDetailed && !this.spared ? casters : 0;
    setQuadCount(layer, shadows + casters + (isDetailed ? joint + knot : 0));
    if (!layer.visible) return;
    data.mark(highlights);
    const { downhill, leastGauge } = this.setting;
    setUniforms(layer.material, {
      shadows,
      leastGauge,
      downhill: [downhill.x, downhill.y],
      topTension: this.topTension ?? -1,
      tensionStops: this.resources.decor.inks.tension.flatMap(channelsOf).map((channel) => channel / 255),
    });
    setDefines(layer.material, {
      DETAILED: isDetailed,
      STRINGS: string > 0,
      COILS: spring > 0 && isDetailed,
      POSTS: post > 0,
      MOTORS: data.hasMotors,
    });
  }

  pick(sightline: Sightline): number | null {
    return pickLink(this.data, this.spheres.data, this.setting, sightline);
  }

  private copyTensions(): void {
    if (!this.wantsTension) return;
    const { tensions, time } = this.loads;
    this.scale.follow(tensions, time);
    this.tensionTable.copy(tensions);
  }
}
