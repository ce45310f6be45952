<script setup lang="ts">
import { computed } from 'vue';
import { paramsOf } from '../../../core/build/rule-layers/reading';
import { groupRuns, namesOfGroup, renameGroup, withGroup, type RuleGroup } from '../../../core/rules';
import { attempt, useDocuments } from '../../shell/app';
import { UiCheckbox, UiField, UiTextInput } from '../../kit';
import { useRules } from './store';

const { group } = defineProps<{ group: RuleGroup }>();

const [rules, documents] = [useRules(), useDocuments()];
const params = computed(() => paramsOf(rules.layer!));

function set(label: string, changes: Partial<RuleGroup>): void {
  void rules.change(label, withGroup(rules.set!, group.id, changes));
}

function namesIn(text: string): string[] | undefined {
  const names = text.split(',').flatMap((name) => name.trim() || []);
  return names.length > 0 ? names : undefined;
}

function setParam(name: 'groups' | 'biomes', value: readonly string[] | undefined): void {
  const target = { document: documents.activeId!, target: rules.layer!.id! };
  void attempt('builders.configure', {
    ...target,
    path: ['params', name],
    value: value?.length ? value : undefined,
  });
}

function runHere(on: boolean): void {
  setParam(
    'groups',
    [
      ...params.value.groups.filter((name) => !namesOfGroup(group).includes(name)),
      ...(on ? [group.name] : []),
    ].sort(),
  );
}
</script>

<template>
  <div class="group-options">
    <UiField label="Group name">
      <UiTextInput
        :model-value="group.name"
        label="Group name"
        @commit="rules.change('Rename group', renameGroup(rules.set!, group.id, $event.trim() || group.name))"
      />
    </UiField>
    <UiCheckbox
      :model-value="!!group.optional"
      label="Optional: runs only in layers that ask for it"
      @update:model-value="set('Set optional', { optional: $event || undefined })"
    />
    <UiCheckbox
      v-if="group.optional && !group.biomes?.length"
      :model-value="namesOfGroup(group).some((name) => params.groups.includes(name))"
      label="This layer asks for it"
      @update:model-value="runHere"
    />
    <UiField label="Needs biomes" data-tooltip="It then runs only in layers that have one of these">
      <UiTextInput
        :model-value="group.biomes?.join(', ') ?? ''"
        label="Needs biomes"
        placeholder="snow, cave"
        @commit="set('Set biomes', { biomes: namesIn($event) })"
      />
    </UiField>
    <template v-if="group.biomes?.length">
      <UiCheckbox
        :model-value="!!group.all_biomes"
        label="It needs all of them"
        @update:model-value="set('Set biomes', { all_biomes: $event || undefined })"
      />
      <UiField label="This layer has">
        <UiTextInput
          :model-value="params.biomes.join(', ')"
          label="Biomes of this layer"
          @commit="setParam('biomes', namesIn($event))"
        />
      </UiField>
    </template>
    <p v-if="!groupRuns(group, params)" class="ui-muted">This group does not run in this layer.</p>
  </div>
</template>

<style scoped>
.group-options {
  --label-width: 96px;
  display: flex;
  flex: 0 1 340px;
  flex-direction: column;
  gap: var(--space-1);
}
</style>
