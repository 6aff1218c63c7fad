import { Bed } from './bed/bed.ts';
import { Clusters } from './clusters/clusters.ts';
import { Contacts, Sleep } from './contacts/contacts.ts';
import type { Hand } from './forces/hands.ts';
import { Meetings } from './impacts/classic.ts';
import type { Exit } from './impacts/exits.ts';
import { WorkBound } from './impacts/work-bound.ts';
import { Links } from './links/links.ts';
import { SearchOptions } from './search/span.ts';
import type { Obstacle } from './shapes/shape.ts';
import { Walls } from './shapes/walls.ts';
import { Zones } from './shapes/zones.ts';
import { ZERO } from './store/arrays.ts';
import { Clock } from './store/clock.ts';
import { TableSettings } from './store/settings.ts';
import { Store } from './store/store.ts';
import { LastingSpeeds } from './store/support.ts';
import { RunningTotals } from './store/totals.ts';
import type { StoppedHit } from './types.ts';

/** What has been done to a world from outside, as far as the next step or a reader needs to know. */
class EditRecord {
  /** Whether anything was changed since the last sub-step. */
  isPending = false;
  /** Spheres that were added or moved since then. */
  placed = 0;
  /** The count of spheres when `Store.fineRadius` was last found, or 0 if it has to be found again. */
  sizedAt = 0;
  /** Spheres added, and sub-steps taken, since the store was last put in order of place. */
  addedSinceSort = 0;
  subStepsSinceSort = 0;
  /** m² covered by free spheres. */
  coveredArea = 0;
  /** Rises with every change to what `SphereTraits` holds. */
  traitsRevision = 0;
  /** Kilograms of free spheres, and the revision at which they were last summed. */
  freeMass = ZERO;
  weighedAt = 0;
}

/**
 * All that lasts of a world from one sub-step to the next; scratch belongs to the modules that use it. This
 * is a tree in which all that can change has one owner, and can be built without arguments, so that one
 * generic function can copy it.
 */
export class State {
  settings = new TableSettings();
  obstacles: Obstacle[] = [];
  walls = new Walls();
  zones = new Zones();
  links = new Links();
  lastingSpeeds = new LastingSpeeds();
  searchOptions = new SearchOptions();

  clock = new Clock();
  store = new Store();
  clusters = new Clusters();
  hands: Hand[] = [];
  meetings = new Meetings();
  contacts = new Contacts();
  bed = new Bed();
  sleep = new Sleep();
  workBound = new WorkBound();
  totals = new RunningTotals();
  /** How often the thermostat has kicked the spheres. It seeds the next kicks. */
  bathTurns = 0;
  /** Empty between sub-steps. */
  exits: Exit[] = [];

  /** The hit that `stepToCollision` last returned, and the others of that instant that it has yet to. */
  stoppedAt: StoppedHit[] = [];
  edits = new EditRecord();
  openWindow = 0;
}
