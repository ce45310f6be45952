<script setup lang="ts">
import { ChevronsUpDown, Crosshair, DoorOpen, Pipette } from 'lucide-vue-next';
import { computed, inject } from 'vue';
import type { EntityField } from '../../../core/components';
import { resolveEntityReference } from '../../../core/prefab';
import { displayName } from '../../../core/world';
import { useGivenDocument } from '../app';
import { UiIconButton } from '../../kit';
import { goToProblem } from '../assets/go-to';
import { ENTITY_DROP } from './entity-drop';
import { useEntityPick } from './entity-pick';
import type { FieldEdit } from './field-edit';
import { useFieldHost } from './host';
import { chooseInOtherRoom, OTHER_ROOM, REACHES_ROOMS, useFarTarget, withOtherRooms } from './other-room';
import PickerButton from './PickerButton.vue';
import { entitySource } from './suggestions';
import { isMixed, MIXED, type Values } from './values';

const { field, values, edit } = defineProps<{
  field: EntityField;
  name: string;
  values: Values;
  edit: FieldEdit;
}>();
const given = useGivenDocument();
const reaches = inject(REACHES_ROOMS, () => false);
const choices = withOtherRooms(entitySource(given.value), reaches);
const host = useFieldHost();
const pick = useEntityPick();

const mixed = computed(() => isMixed(values));
const id = computed(() => (!mixed.value && typeof values[0] === 'string' ? values[0] : ''));
const target = computed(() => {
  const world = given.value?.live;
  const from = host.entities()[0]?.handle;
  if (!world || id.value === '') return undefined;
  const handle =
    from !== undefined && world.has(from)
      ? resolveEntityReference(world, from, id.value)
      : world.find(id.value);
  return handle === undefined ? undefined : world.get(handle);
});
const far = useFarTarget(given.value, () => id.value);
const text = computed(() => {
  if (far.value) return far.value.text;
  if (target.value) return displayName(target.value);
  return mixed.value ? MIXED : id.value ? `${id.value} (missing)` : 'None';
});

async function choose(picked: string): Promise<void> {
  const chosen = picked === OTHER_ROOM ? await chooseInOtherRoom(given.value, id.value) : picked;
  if (chosen !== undefined) await edit.set(chosen === '' && field.nullable ? null : chosen);
}
</script>

<template>
  <PickerButton :name :source="choices" :current="target?.id ?? id" @pick="choose">
    <button
      type="button"
      class="ui-input entity"
      :class="{ none: !id, missing: far ? far.missing : id && !target }"
      :aria-label="name"
      :aria-description="text"
      v-on="{ [ENTITY_DROP]: (event: CustomEvent<string>) => choose(event.detail) }"
    >
      <span class="ui-truncate">{{ text }}</span>
      <ChevronsUpDown :size="12" class="ui-muted" aria-hidden="true" />
    </button>
  </PickerButton>
  <UiIconButton
    v-if="given"
    :icon="Pipette"
    :label="`Pick ${name} in the viewport`"
    small
    @click="pick.waiting === choose ? pick.finish() : pick.start(choose, reaches())"
  />
  <UiIconButton
    v-if="far?.hit"
    :icon="DoorOpen"
    :label="`Go to ${name}`"
    small
    @click="goToProblem(far.hit)"
  />
  <UiIconButton
    v-if="target"
    :icon="Crosshair"
    :label="`Select ${name}`"
    small
    @click="given?.selection.select([target.id!])"
  />
</template>

<style scoped>
.entity {
  display: flex;
  flex: 1;
  align-items: center;
  justify-content: space-between;
}
.none {
  color: var(--text-faint);
}
.missing {
  color: var(--warning);
}
</style>
