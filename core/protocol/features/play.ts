import { z } from 'zod';
import type { Fields } from '../../components';
import { documentId, entityIds, event, projectPath, request, vec2 } from '../define';

/** A game is `hung` while a script has not returned for some time. */
export type PlayState = 'stopped' | 'starting' | 'running' | 'paused' | 'hung';

const scriptTemplate = z.enum(['mover', 'platformer', 'pickup', 'topDown', 'door', 'trigger', 'patrol']);
export type ScriptTemplateName = z.infer<typeof scriptTemplate>;

const timeScale = z.tuple([z.int().nonnegative(), z.int().positive()]).readonly();
const size = z.number().nonnegative();

export const requests = {
  /** The fields that a script's `properties` declare, read from its text without running it. */
  'play.properties': request({ path: projectPath }).returns<Fields>(),
  /**
   * Writes a script from a template, attaches it to `entities` with the components it needs, and answers with its path.
   * With `reuse`, a script of that name that exists already is attached as it is.
   */
  'play.newScript': request({
    document: documentId,
    entities: entityIds,
    name: z.string().min(1),
    template: scriptTemplate.optional(),
    reuse: z.boolean().optional(),
  }).returns<string>(),

  // The window answers the rest, since they need a view.
  'play.start': request({ document: documentId, startAt: vec2.optional(), timeScale }),
  'play.stop': request({}),
  'play.control': request({
    control: z.union([z.enum(['pause', 'resume', 'step']), z.strictObject({ timeScale })]),
  }),
  /** Where the game shows, in the page's pixels. Without bounds it is out of sight. */
  'play.place': request({
    bounds: z.strictObject({ x: z.number(), y: z.number(), width: size, height: size }).optional(),
  }),
};

export const events = {
  'play.state': event<{ readonly state: PlayState }>(),
  /** A key that the editor keeps for itself was pressed in the game. */
  'play.shortcut': event<{ readonly key: string }>(),
  /** The scene that the game has come to. */
  'play.scene': event<{ readonly path: string }>(),
  'play.log': event<{ readonly text: string }>(),
};
