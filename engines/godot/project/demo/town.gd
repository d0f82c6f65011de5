extends Node3D
## The town's rules: what using each thing does, and what the guard makes of the player.

const Hud := preload("hud.gd")
const Player := preload("player.gd")

@onready var _hud: Hud = $Hud
@onready var _player: Player = $Player
@onready var _eyes: VisionCone3D = $Guard/VisionCone3D
@onready var _bell: PickModel = $Scenery/House1/Bell/PickModel


func _ready() -> void:
	_player.targeting.target_changed.connect(_on_target_changed)
	_player.targeting.interacted.connect(_on_interacted)
	_player.pointer.hover_entered.connect(func(hit: PickHit) -> void: _hud.show_hover(hit.node))
	_player.pointer.hover_exited.connect(func(_hit: PickHit) -> void: _hud.show_hover(null))
	_player.stone_landed.connect(_on_interacted)
	_bell.clicked.connect(_hud.say.bind("The doorbell rings.").unbind(2))
	_hud.zones_toggled.connect(_player.overlay.set_visible)
	_eyes.noticed.connect(_hud.say.bind("Guard: Who goes there?").unbind(2))
	_eyes.spotted.connect(_hud.say.bind("Guard: I see you. No swords in the square!").unbind(2))
	_eyes.lost.connect(_hud.say.bind("Guard: Where did you go?").unbind(2))
	_eyes.forgotten.connect(_hud.say.bind("Guard: It must have been the wind.").unbind(2))


func _process(_delta: float) -> void:
	_hud.show_aim(_player.assist.target != null)


func _on_target_changed(target: Targetable, _previous: Targetable) -> void:
	_hud.show_target(target)


## Each thing in town has a `use` method, which gives a line to show.
func _on_interacted(target: Targetable) -> void:
	var line: String = target.get_body().call(&"use")
	_hud.say(line)
