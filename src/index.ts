export type {
  Collision,
  CollisionListener,
  Measurement,
  Offset,
  Pocketing,
  PocketListener,
  RayHit,
  RayOptions,
  Touching,
  ZoneCrossing,
  ZoneListener,
} from './engine/types.ts';
export { World } from './engine/world.ts';
export { parseScene, stringifyScene } from './formats/index.ts';
export { type PresetName, type PresetOptions, presets } from './presets/index.ts';
export type { ColorInput } from './scene/colors.ts';
export { CaromError } from './scene/error.ts';
export type {
  CompleteScene,
  Link,
  LinkChanges,
  LinkInput,
  LinkKind,
  LinkState,
  Mode,
  Rules,
  Scene,
  SettingsChanges,
  Side,
  SourceSphere,
  Sphere,
  SphereChanges,
  SphereInput,
  SphereState,
  Table,
  Totals,
  Vector,
  Wall,
  WallChanges,
  WallInput,
  WallState,
  Zone,
  ZoneChanges,
  ZoneInput,
  ZoneState,
} from './scene/types.ts';
export type { SceneView } from './scene/view.ts';
