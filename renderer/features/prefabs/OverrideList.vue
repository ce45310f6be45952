<script setup lang="ts">
// One instance's overrides by entity, then the entities added under it.
import { Trash2, Undo2, Upload } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import type { InstanceReport, OverrideRow, OverrideScope } from '../../../core/protocol/features/prefabs';
import { displayName } from '../../../core/world';
import { useDocument } from '../../shell/app';
import { useComponents } from '../../shell/fields';
import { UiBadge, UiButton, UiDropdownMenu, UiIconButton } from '../../kit';
import { applyAdded, applyItems, revert } from './commands';
import { changeLabel, fieldLabel } from './labels';

const PAGE = 50;

const props = defineProps<{ instance: string; report: InstanceReport; canApply: boolean }>();
const { live, selection } = useDocument();
const components = useComponents();
const shown = ref(PAGE);

const rows = computed(() => props.report.overrides.filter(({ placement }) => !placement));
const groups = computed(() => {
  const byKey = new Map<string, OverrideRow[]>();
  for (const row of rows.value.slice(0, shown.value))
    byKey.set(row.key, [...(byKey.get(row.key) ?? []), row]);
  return [...byKey.values()];
});
const added = computed(() => {
  return props.report.added.slice(0, shown.value).flatMap((id) => {
    const handle = live.find(id);
    return handle === undefined ? [] : [{ id, name: displayName(live.get(handle)) }];
  });
});

function scopeOf({ key, field }: OverrideRow): OverrideScope {
  return { instance: props.instance, key, field };
}

function nameOf(row: OverrideRow): string {
  return row.field.kind === 'removed' ? row.label : fieldLabel(row.field, components.registry);
}
</script>

<template>
  <ul class="overrides" aria-label="Overrides">
    <template v-for="group in groups" :key="group[0].key">
      <li class="row">
        <button
          v-if="group[0].entity"
          type="button"
          class="entity ui-truncate"
          @click="selection.select([group[0].entity])"
        >
          {{ group[0].label }}
        </button>
        <span v-else class="entity gone ui-truncate">{{ group[0].label }}</span>
        <template v-if="group[0].stale">
          <UiBadge
            tone="warning"
            data-tooltip="The prefab has no such entity. The override is kept in case it returns."
          >
            no target
          </UiBadge>
          <span class="ui-spacer" />
          <UiIconButton
            :icon="Trash2"
            :label="`Remove the overrides of ${group[0].label}`"
            small
            @click="revert([{ instance, key: group[0].key }])"
          />
        </template>
        <template v-else-if="group[0].field.kind === 'removed'">
          <UiBadge tone="danger">removed</UiBadge>
          <span class="ui-spacer" />
          <UiIconButton
            :icon="Undo2"
            :label="`Restore ${group[0].label}`"
            small
            @click="revert([scopeOf(group[0])])"
          />
          <UiDropdownMenu :items="() => applyItems([scopeOf(group[0])], group)" align="end">
            <UiIconButton
              :icon="Upload"
              :label="`Apply the removal of ${group[0].label}`"
              small
              :disabled="!canApply"
            />
          </UiDropdownMenu>
        </template>
      </li>
      <li
        v-for="(row, index) in group.filter(({ field }) => field.kind !== 'removed')"
        :key="index"
        class="row field"
      >
        <span class="text">
          <span class="ui-truncate">{{ nameOf(row) }}</span>
          <span class="ui-truncate change" :data-tooltip="changeLabel(row)">{{ changeLabel(row) }}</span>
        </span>
        <template v-if="!row.stale">
          <UiIconButton
            :icon="Undo2"
            :label="`Revert ${nameOf(row)}`"
            small
            @click="revert([scopeOf(row)])"
          />
          <UiDropdownMenu :items="() => applyItems([scopeOf(row)], [row])" align="end">
            <UiIconButton
              :icon="Upload"
              :label="`Apply ${nameOf(row)}`"
              small
              :disabled="!canApply || row.receivers.length === 0"
            />
          </UiDropdownMenu>
        </template>
      </li>
    </template>
    <li v-for="{ id, name } in added" :key="`+${id}`" class="row">
      <button type="button" class="entity ui-truncate" @click="selection.select([id])">{{ name }}</button>
      <UiBadge tone="success" data-tooltip="It belongs to this document, and only hangs from the instance."
        >added</UiBadge
      >
      <span class="ui-spacer" />
      <UiIconButton
        :icon="Upload"
        :label="`Move ${name} into the prefab`"
        small
        :disabled="!canApply"
        @click="applyAdded(id)"
      />
    </li>
    <li v-if="Math.max(rows.length, report.added.length) > shown">
      <UiButton variant="ghost" @click="shown *= 2">Show more</UiButton>
    </li>
  </ul>
</template>

<style scoped>
.overrides {
  max-height: 260px;
  overflow-y: auto;
  list-style: none;
}
.row {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  min-height: var(--row-height);
}
.entity {
  font-weight: 600;
}
button.entity:hover {
  text-decoration: underline;
  cursor: pointer;
}
.gone {
  color: var(--text-muted);
}
.field {
  padding: 2px 0 2px var(--space-2);
  border-left: 2px solid var(--prefab);
}
.text {
  display: grid;
  flex: 1;
  min-width: 0;
}
.change {
  color: var(--text-muted);
  font-size: var(--font-size-small);
}
</style>
