import type { Figures } from '../figures';
import { figuresLine } from '../process';
import type { Placement } from '../scenes';
import type { Peer, Workload } from './peer';

const SPRITE_HEADER = `[gd_scene format=2]
[ext_resource path="res://image.tres" type="Texture" id=1]
[ext_resource path="res://value.gd" type="Script" id=2]`;
const TEXTURE = 'texture = ExtResource( 1 )';
const SCRIPTED_SPRITE = `type="Sprite"]\n${TEXTURE}\nscript = ExtResource( 2 )`;

const PREFAB = `${SPRITE_HEADER}
[node name="Thing" ${SCRIPTED_SPRITE}
[node name="Hat" parent="." type="Sprite"]\n${TEXTURE}
[node name="Shadow" parent="." type="Sprite"]\n${TEXTURE}
`;

function levelText(groups: Placement[][], instances: boolean): string {
  const header = instances
    ? '[gd_scene format=2]\n[ext_resource path="res://thing.tscn" type="PackedScene" id=1]'
    : SPRITE_HEADER;
  const kind = instances ? 'instance=ExtResource( 1 )]' : SCRIPTED_SPRITE;
  const nodes = groups.flatMap((members, group) => [
    `[node name="Group${group}" type="Node2D" parent="."]`,
    ...members.map(
      ({ index, x, y, points }) =>
        `[node name="Sprite${index}" parent="Group${group}" ${kind}\nposition = Vector2( ${x}, ${y} )\npoints = ${points}`,
    ),
  ]);
  return [header, '[node name="Level" type="Node2D"]', ...nodes, ''].join('\n');
}

export function measureGodot(godot: Peer, { levels, runs }: Workload, instances: boolean): Figures {
  // Instances need the edit state, as in Godot's editor, for a save to hold overrides alone.
  const editState = instances ? 'PackedScene.GEN_EDIT_STATE_MAIN' : '';
  godot.write({
    'project.godot': 'config_version=4\n',
    'image.tres': '[gd_resource type="ImageTexture" format=2]\n[resource]\n',
    // A script variable, since Godot 3 saves equal node metadata in quadratic time.
    'value.gd': 'extends Sprite\nexport var points = 1000000000\n',
    'thing.tscn': PREFAB,
    ...Object.fromEntries(levels.map(({ name, groups }) => [`${name}.tscn`, levelText(groups, instances)])),
    'stopwatch.gd': `extends SceneTree

func now():
  return OS.get_ticks_usec() / 1000.0

func work_on(name):
  var began = now()
  var level = load("res://" + name + ".tscn").instance(${editState})
  var opened = now()
  var saved = PackedScene.new()
  saved.pack(level)
  ResourceSaver.save("res://" + name + "-saved.tscn", saved)
  var figures = {"open": opened - began, "save": now() - opened}
  level.free()
  return figures

func _init():
  var figures
  for name in ${JSON.stringify(levels.map(({ name }) => name))}:
    figures = work_on(name)
  print("${figuresLine('')}", to_json(figures))
  quit()
`,
  });
  const figures = godot.measure(['--path', '.', '-s', 'stopwatch.gd'], runs);
  godot.checkSaved(levels.at(-1)!, 'tscn', 'points = ');
  return figures;
}
