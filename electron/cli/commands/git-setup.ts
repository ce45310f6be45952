import { setUpGit } from '../../project/git';
import { defineCommand } from '../command';

export default defineCommand({
  name: 'git-setup',
  summary: 'Makes git merge and diff scenes and prefabs with Kiln, in this repository',
  operands: ['[folder]'],
  run(call) {
    // The path as it was called: a link such as /usr/local/bin/kiln outlives the version that it points at.
    const { top, attributesChanged } = setUpGit(call.args[0] ?? '.', process.argv[1]);
    call.print(`Git now merges scenes and prefabs in ${top} with Kiln.\n`);
    if (attributesChanged)
      call.print('Commit .gitattributes, and run this command once in each other clone.\n');
  },
});
