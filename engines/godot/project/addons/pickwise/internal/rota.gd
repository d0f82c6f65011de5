extends RefCounted
## Things that take turns, so that a frame does only a little of a long job.

var _items := []
var _places := {}
var _turn := 0


## Says whether a thing takes turns.
func keep(item: Object, wanted: bool) -> void:
	if wanted and not _places.has(item):
		_places[item] = _items.size()
		_items.append(item)
	elif _places.has(item) and not wanted:
		var place: int = _places[item]
		_items[place] = _items[-1]
		_places[_items[place]] = place
		_items.pop_back()
		_places.erase(item)


## Calls a method of the next few, and of none twice. It gives its cost, which comes out of the budget.
func run(method: StringName, budget: int) -> void:
	for _count in _items.size():
		if budget <= 0 or _items.is_empty():
			break
		_turn = (_turn + 1) % _items.size()
		var item: Object = _items[_turn]
		budget -= item.call(method)
