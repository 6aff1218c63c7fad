import type { Editor } from '../editor.ts';
import type { Binding, Controls } from '../fields/controls.ts';
import { showMixed } from '../fields/mixed.ts';
import { SpeedAndAngle } from '../selection/speed-and-angle.ts';
import { differIn } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';

/** A field of the velocity. During a pause it brings out the arrows, as nothing else would show what it did. */
export function aiming(editor: Editor, binding: Binding<number>): Binding<number> {
  return {
    ...binding,
    write: async (value, stroke) => {
      await binding.write(value, stroke);
      const { paused, instruments } = editor.state.current;
      if (paused && !instruments.velocityArrows) editor.setInstruments({ velocityArrows: true });
    },
  };
}

/** The selected spheres' velocity as a textbook gives it. */
export function addSpeedFields(folder: Controls, enabled: (state: EditorState) => boolean): void {
  const { editor } = folder;
  const velocity = new SpeedAndAngle(editor.state, editor.scenes);
  const speed = folder.number(
    'Speed (m/s)',
    aiming(editor, {
      read: () => velocity.read()?.size,
      write: (value, stroke) => velocity.setSpeed(value, stroke),
      enabled,
    }),
  );
  const angle = folder.number('Angle (°)', {
    slider: [-180, 180],
    ...aiming(editor, {
      read: () => velocity.read()?.angle,
      write: (value, stroke) => velocity.setAngle(value, stroke),
      enabled,
    }),
  });
  angle.domElement.title = 'Anticlockwise from +x. A sphere at rest keeps it until it gets a speed.';
  showMixed(editor, speed, (state) => differIn('speed', state));
  showMixed(editor, angle, (state) => differIn('angle', state));
}
