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
