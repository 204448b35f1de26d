package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// event returns one of the tests' events. Some sample templates have mappings for only a few Regions.
func (b *bench) event(file string) ([]byte, error) {
	event, err := os.ReadFile(filepath.Join(b.root, "testdata", "events", file))
	return bytes.ReplaceAll(event, []byte("eu-west-1"), []byte("us-east-1")), err
}

// lastRuleEnd is where the security group's rules end, in an event or in its record.
var lastRuleEnd = regexp.MustCompile(`"CidrIp": ?"0\.0\.0\.0/0"\s*}`)

// varied gives the security group a name and one more rule that no other number gives it, so that no cache can
// answer for it. The rule is harmless and comes last, so the findings stay the same.
func varied(event []byte, number int) []byte {
	const rule = `$0,{"IpProtocol":"tcp","FromPort":%d,"ToPort":%[1]d,"CidrIp":"10.%d.%d.%d/32"}`
	event = bytes.ReplaceAll(event, []byte("Bastion"), fmt.Appendf(nil, "Bastion %d", number))
	return lastRuleEnd.ReplaceAll(event,
		fmt.Appendf(nil, rule, 10000+number%50000, number>>16&255, number>>8&255, number&255))
}

// resourceTemplate writes the resource of the resource event as a template, for the peers.
func (b *bench) resourceTemplate() (input, error) {
	var event struct {
		RequestData struct {
			TargetName  string
			TargetModel struct{ ResourceProperties json.RawMessage }
		}
	}
	text, err := b.event("resource-bad.json")
	if err == nil {
		err = json.Unmarshal(text, &event)
	}
	if err != nil {
		return input{}, err
	}
	in := input{name: "the event's resource", path: filepath.Join(b.scratch, "event-resource.json")}
	resource := object{
		"Type":       event.RequestData.TargetName,
		"Properties": event.RequestData.TargetModel.ResourceProperties,
	}
	return in, writeJSON(in.path, object{"Resources": object{"Firewall": resource}})
}

// payloadOf serves for a stack event, and for a change set that creates each resource.
func payloadOf(in input, withChanges bool) ([]byte, error) {
	text, err := os.ReadFile(in.path)
	var template struct {
		Resources map[string]struct{ Type string }
	}
	if err == nil {
		err = json.Unmarshal(text, &template)
	}
	if err != nil {
		return nil, err
	}
	payload := object{"template": string(text)}
	if withChanges {
		var changes []object
		for _, id := range slices.Sorted(maps.Keys(template.Resources)) {
			changes = append(changes, object{
				"action":            "CREATE",
				"logicalResourceId": id,
				"resourceType":      template.Resources[id].Type,
				"afterContext":      `{"Properties":{}}`,
			})
		}
		payload["changedResources"] = changes
	}
	return json.Marshal(payload)
}

type object = map[string]any

func writeJSON(name string, value any) error {
	text, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(name, text, 0o644)
}
