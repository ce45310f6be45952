import { join } from 'node:path';
import { COMPONENTS_FILE, payloadTypes } from '../../../core/components';
import { defineCommand } from '../command';
import { openProject } from '../documents/read';

export default defineCommand({
  name: 'types',
  summary: "Prints the TypeScript types of a project's components, for kiln/runtime",
  operands: ['[folder]'],
  run(call) {
    const { registry, problems } = openProject(call.locate(join(call.args[0] ?? '.', COMPONENTS_FILE)).root);
    problems.forEach(call.report);
    if (problems.some(({ severity }) => severity === 'error')) return;
    call.print(`// Written by \`kiln types\`.
/// <reference types="kiln/client" />
import 'kiln/runtime';

${payloadTypes(registry.all)}
declare module 'kiln/runtime' {
  interface KnownComponents extends ComponentPayloads {}
}
`);
  },
});
