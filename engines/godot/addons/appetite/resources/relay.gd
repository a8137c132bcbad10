@tool
extends RefCounted
## Passes [signal Resource.changed] from a resource's parts up to the resource.


## Makes [param whole] change whenever one of [param parts] does, and forgets its earlier parts.
static func follow(whole: Resource, parts: Array) -> void:
	for connection: Dictionary in whole.get_incoming_connections():
		if connection.callable == whole.emit_changed:
			connection.signal.disconnect(whole.emit_changed)
	for part: Resource in parts:
		if part and not part.changed.is_connected(whole.emit_changed):
			part.changed.connect(whole.emit_changed)


## As [method follow], for all the parts of an [AppetiteAction].
static func follow_action(action: Resource) -> void:
	var parts := [action.exit]
	for list: Array in [action.considerations, action.step_settings, action.needs]:
		parts.append_array(list)
	follow(action, parts)
