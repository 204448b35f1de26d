package deploy

import (
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
)

// tags are those of a stack or a StackSet, which CloudFormation puts on their resources. Nil leaves them as they are.
type tags map[string]string

func tagsOf(list []types.Tag) tags {
	all := tags{}
	for _, tag := range list {
		if key := aws.ToString(tag.Key); !strings.HasPrefix(key, "aws:") {
			all[key] = aws.ToString(tag.Value)
		}
	}
	return all
}

// given returns them in the API's form.
func (t tags) given() (list []types.Tag) {
	for _, key := range slices.Sorted(maps.Keys(t)) {
		list = append(list, types.Tag{Key: &key, Value: new(t[key])})
	}
	return list
}

// areMetBy reports whether applying them to the deployed tags would change nothing.
func (t tags) areMetBy(deployed []types.Tag) bool { return t == nil || maps.Equal(t, tagsOf(deployed)) }

func (t tags) String() string {
	return strings.Join(distinct(t.given(), func(tag types.Tag) string { return *tag.Key + "=" + *tag.Value }), ", ")
}

// stackSettings are what a stack is made with, beside its template and parameters.
type stackSettings struct {
	// role, if set, is the one that CloudFormation is to use.
	role string
	// tags are for a stack that exists, and firstTags for a new one.
	tags, firstTags tags
}

// stackSettings gives a new stack the tags of the home Region's bucket, unless the Request has others.
func (d *deployer) stackSettings() stackSettings {
	s := stackSettings{role: d.request.StackRole, tags: d.request.Tags, firstTags: d.request.Tags}
	if s.tags == nil && d.homeStack.exists() {
		s.firstTags = tagsOf(d.homeStack.state.Tags)
	}
	return s
}
