# Builds edits for lists whose items go by a name.
package cfngate.lib.edit

# The edits that give some values to the first item that has all of `name`, or that add such an item to the list at `path`.
put(path, items, name, values) := [{"path": array.concat(path, [first, key]), "set": value} | some key, value in values] if {
	first := min([i | some i, item in items; object.subset(item, name)])
} else := [{"path": path, "append": object.union(name, values)}]
