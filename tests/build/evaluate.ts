import { builder, Project, scene, SCENE, target } from './project';

/** The value of an expression inside the sandbox, where `kiln` is the whole library. */
export async function evaluate<T>(expression: string, seed = 0, { top = '', files = {} } = {}): Promise<T> {
  const body = `spawn('a', { components: { result: { json: JSON.stringify(${expression}) } } });`;
  const script = builder(body, { top: `import * as kiln from 'kiln'; ${top}` });
  const project = await Project.baked(script, { [SCENE]: scene(target('t', { seed })), ...files });
  return JSON.parse((project.built('a').components.result as { json: string }).json) as T;
}

/** The error that a script gives in the place of a good one, whose output must stay. */
export async function errorOf(script: string, files = {}) {
  const project = await Project.baked(builder(`spawn('good');`), files);
  await project.type(script);
  if (project.keys().join() !== 'good') throw new Error(`The output became ${project.keys().join()}`);
  return project.status().problem;
}
