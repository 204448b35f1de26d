# Reads an Elastic Beanstalk environment's options. A rule must list the configuration template's type under `related`.
package cfngate.lib.beanstalk

import data.cfngate.lib.edit
import data.cfngate.lib.link

# The environment's own setting wins over its template's.
sets(namespace, name, wanted) if {
	some setting in named(input.Resource.Properties.OptionSettings, namespace, name)
	lower(setting.Value) == wanted
}

sets(namespace, name, wanted) if {
	not is_overridden(namespace, name)
	some template in templates
	some setting in named(template.Properties.OptionSettings, namespace, name)
	lower(setting.Value) == wanted
}

# An option that is left to a template of another stack is that stack's to answer for.
lacks(namespace, name, wanted) if {
	not sets(namespace, name, wanted)
	not is_left_elsewhere(namespace, name)
}

is_left_elsewhere(namespace, name) if {
	input.Resource.Properties.TemplateName
	count(templates) == 0
	not is_overridden(namespace, name)
}

is_overridden(namespace, name) if named(input.Resource.Properties.OptionSettings, namespace, name) != []

templates := link.targets("AWS::ElasticBeanstalk::ConfigurationTemplate", "TemplateName")

named(settings, namespace, name) := [setting | some setting in settings; setting.Namespace == namespace; setting.OptionName == name]

# The edits that give an option a value.
set_option(namespace, name, value) := edit.put(["Properties", "OptionSettings"], listed, {"Namespace": namespace, "OptionName": name}, {"Value": value})

default listed := []

listed := input.Resource.Properties.OptionSettings
