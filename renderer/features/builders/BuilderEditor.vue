<script setup lang="ts">
// The body of the Builder component in the inspector.
import { Code, RefreshCw } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { isTarget } from '../../../core/build/ownership';
import { isRuleLayer } from '../../../core/build/rule-layers/layer';
import { BUILDER, readState } from '../../../core/build/state';
import { f, kilnBuilder, type Fields, type ObjectField } from '../../../core/components';
import { fileNameOf } from '../../../core/project';
import type { Entity } from '../../../core/world';
import { attempt, navigation, runAction, useDocument } from '../../shell/app';
import { ComponentFields } from '../../shell/fields';
import { UiBadge, UiBanner, UiButton, UiCheckbox, UiIconButton } from '../../kit';
import CallStack from '../../shell/workbench/CallStack.vue';
import BuilderFields from './BuilderFields.vue';
import { newBuilder, rebuild } from './commands';
import InstanceBuild from './InstanceBuild.vue';
import RunReport from './RunReport.vue';
import { useBuilders } from './store';

const { entities, componentKey } = defineProps<{ entities: readonly Entity[]; componentKey: string }>();

const { source, seed, limits } = (kilnBuilder.schema as ObjectField).fields;
const RULES_SOURCE = f.asset('any', { required: true, doc: 'A .rules file.' });
const LIMIT_CODES = ['build-timeout', 'build-memory', 'too-many-entities'];

const builders = useBuilders();
const shown = useDocument();
const document = shown.id;
const target = computed(() => {
  const [entity] = entities;
  return entities.length === 1 && componentKey === BUILDER && isTarget(entity) ? entity : undefined;
});
const status = computed(() => builders.statusOf(target.value?.id));
const nested = computed(() => target.value && builders.failureBelow(target.value.id, shown));
/** The params that all the selected targets declare, since they run one script. */
const shared = computed(() => {
  const statuses = entities.map(({ id }) => builders.statusOf(id));
  const script = statuses[0]?.script;
  const isOneScript = script !== undefined && statuses.every((other) => other?.script === script);
  return isOneScript ? statuses.find((other) => other!.params)?.params : undefined;
});
const params = computed((): Fields =>
  Object.fromEntries((status.value?.params ?? shared.value ?? []).map(({ name, field }) => [name, field])),
);
const limitsOpened = ref(false);
const showsLimits = computed(
  () => limitsOpened.value || LIMIT_CODES.includes(status.value?.problem?.code ?? ''),
);

const keepsEdits = computed(() => target.value !== undefined && readState(target.value.editor).keepsEdits);

function showProblem(): void {
  const { file, line, column } = status.value!.problem!;
  navigation.showCode.emit({ path: file!, line, column });
}
</script>

<template>
  <UiBanner v-if="componentKey !== BUILDER" kind="warning">
    An entity runs only its first builder. Put this one on a child.
  </UiBanner>
  <template v-else-if="!target && shared">
    <BuilderFields :targets="entities" :fields="params" :path="['params']" />
    <BuilderFields :targets="entities" :fields="{ seed }" />
  </template>
  <ComponentFields v-else-if="!target" :entities :component-key />
  <template v-else>
    <div class="ui-row">
      <UiBadge v-if="status?.problem?.code === 'no-source'">No script</UiBadge>
      <UiBadge v-else-if="status?.state === 'failed'" tone="danger">Failed</UiBadge>
      <UiBadge v-else-if="nested" tone="danger">Failed inside</UiBadge>
      <UiBadge v-else-if="status?.state === 'outdated'" tone="warning">Out of date</UiBadge>
      <UiBadge v-else tone="success" :class="{ overtaken: builders.isBusy() }">Up to date</UiBadge>
      <span v-if="builders.isBusy()" class="ui-muted working">Building…</span>
      <span v-else-if="builders.paused" class="ui-muted ui-truncate">Paused</span>
      <span class="ui-spacer" />
      <UiButton v-if="isRuleLayer(target)" @click="runAction('rules.edit')">Edit Rules</UiButton>
      <UiIconButton
        v-else
        :icon="Code"
        label="Show Code"
        :disabled="!status?.script"
        @click="navigation.showCode.emit({ path: status!.script! })"
      />
      <UiIconButton :icon="RefreshCw" label="Rebuild" @click="rebuild(target.id)" />
    </div>
    <InstanceBuild v-if="target.link && status" :target :status />
    <BuilderFields :targets="entities" :fields="{ source: isRuleLayer(target) ? RULES_SOURCE : source }" />
    <BuilderFields v-if="status?.params" :targets="entities" :fields="params" :path="['params']" />
    <BuilderFields :targets="entities" :fields="{ seed }" />
    <UiCheckbox
      v-if="!isRuleLayer(target)"
      :model-value="keepsEdits"
      label="Keep hand edits without asking"
      data-tooltip="Pins whatever you change or paint in this builder's output, and the edits that wait now"
      @update:model-value="attempt('builders.keepEdits', { document, target: target.id, on: $event })"
    />
    <button
      type="button"
      class="ui-link limits"
      :aria-expanded="showsLimits"
      @click="limitsOpened = !showsLimits"
    >
      {{ showsLimits ? 'Limits' : 'Limits…' }}
    </button>
    <BuilderFields
      v-if="showsLimits"
      @focusin="limitsOpened = true"
      @pointerdown="limitsOpened = true"
      :targets="entities"
      :fields="(limits as ObjectField).fields"
      :path="['limits']"
    />
    <RunReport :target="target.id" />
    <!-- Last, so that an error that comes and goes does not move a control from under the pointer. -->
    <UiButton v-if="status?.problem?.code === 'no-source'" @click="newBuilder(target.id)"
      >New Script…</UiButton
    >
    <UiBanner v-else-if="status?.problem" kind="error">
      {{ status.problem.message }}
      <CallStack v-if="(status.problem.stack?.length ?? 0) > 1" :stack="status.problem.stack!" />
      <button v-else-if="status.problem.file" type="button" class="ui-link" @click="showProblem">
        {{ fileNameOf(status.problem.file) }}:{{ status.problem.line ?? 1 }}
      </button>
    </UiBanner>
    <UiBanner v-else-if="nested" kind="error">
      A builder nested in this one failed. {{ nested.problem?.message }}
      <template #actions
        ><UiButton @click="shown.selection.select([nested.id])">Select It</UiButton></template
      >
    </UiBanner>
  </template>
</template>

<style scoped>
.limits {
  align-self: start;
  color: var(--text-faint);
}
/* Most builds are over before the one takes the other's place. */
.working {
  animation: appear 0s 250ms both;
}
.overtaken {
  animation: vanish 0s 250ms forwards;
}
@keyframes vanish {
  to {
    display: none;
  }
}
@keyframes appear {
  from {
    visibility: hidden;
  }
}
</style>
