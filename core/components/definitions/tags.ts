import { defineComponent } from '../definition';
import { f } from '../schema';

export const tags = defineComponent({
  type: 'sindri.tags',
  label: 'Tags',
  category: 'Logic',
  icon: 'tag',
  order: 310,
  doc: 'Words by which scripts find and recognise the entity.',
  identity: { tags: 'itself' },
  schema: f.object({
    tags: f.list(f.text(), { initial: [] }),
  }),
});
