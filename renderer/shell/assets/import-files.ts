import { toast } from '../../kit';
import { navigation, request, showError } from '../app';

const LARGEST_IMPORT = 64 * 2 ** 20;

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?(,|$)/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Copies files from outside into the project. One whose name is taken gets another. */
export async function importFiles(files: readonly File[], folder: string): Promise<string[]> {
  const added: string[] = [];
  for (const file of files) {
    const base64 = file.size > LARGEST_IMPORT ? undefined : await base64Of(file).catch(() => undefined);
    if (base64 === undefined) {
      toast(`${file.name} was not added.`, {
        kind: 'warning',
        detail:
          'Kiln copies single files of up to 64 MB. Copy anything else into the project’s folder yourself.',
      });
      continue;
    }
    const path = await request('files.add', { folder, name: file.name, base64 }).catch(showError);
    if (path !== undefined) added.push(path);
  }
  if (added.length > 0) navigation.assetAdded.emit(added[added.length - 1]);
  if (added.length > 1) toast(`Added ${added.length} files.`, { kind: 'success' });
  return added;
}
