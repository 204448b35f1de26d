package sam

import (
	"net/url"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
)

// locationKeys are the names that a resource type gives to the parts of a location in S3.
type locationKeys struct{ bucket, key, version, storageMode string }

var (
	codeKeys       = locationKeys{"S3Bucket", "S3Key", "S3ObjectVersion", "S3ObjectStorageMode"}
	definitionKeys = locationKeys{"Bucket", "Key", "Version", "StorageMode"}
)

// artifact returns the location in S3 that a setting such as CodeUri gives. For a local path, or
// none, it returns the location that packaging will give.
func (s *settings) artifact(setting string, keys locationKeys) *cfn.Node {
	pos := s.pos
	uri := s.get(setting)
	if uri != nil {
		pos = uri.Pos
	}
	if isMapping(uri) {
		parts := s.section(setting)
		return build(object{
			keys.bucket: parts.required("Bucket"), keys.key: parts.required("Key"),
			keys.version: parts.field("Version"), keys.storageMode: parts.field("StorageMode"),
		}, pos)
	}
	value := s.evaluate(uri)
	address, isRemote := strings.CutPrefix(value.Scalar(), "s3://")
	switch {
	case value.Is(cfn.Unknown) || value != nil && value.Secret:
		return unknown("the location in the "+setting+" of "+s.name, pos, uri)
	case !isRemote:
		return build(object{keys.bucket: s.packaged("bucket", uri, pos), keys.key: s.packaged("key", uri, pos)}, pos)
	}
	address, query, _ := strings.Cut(address, "?")
	bucket, key, _ := strings.Cut(address, "/")
	location := object{keys.bucket: bucket, keys.key: strings.TrimLeft(key, "/")}
	values, err := url.ParseQuery(query)
	if err == nil && values.Get("versionId") != "" {
		location[keys.version] = values.Get("versionId")
	}
	return build(location, pos)
}

// uploaded returns a setting that holds an address in S3, or for a local path the address that packaging will give.
func (s *settings) uploaded(setting string) *cfn.Node {
	uri := s.nonEmpty(setting)
	if uri.Is(cfn.String) && !strings.Contains(uri.Text, "://") {
		return s.packaged("address", uri, uri.Pos)
	}
	return uri
}

// packaged returns the unknown for a name that is chosen when a local artifact is uploaded.
func (s *settings) packaged(part string, path *cfn.Node, pos cfn.Pos) *cfn.Node {
	name := "the " + part + " that packaging gives to " + s.id
	symbol := &cfn.Symbol{
		Key:    name + " from " + path.Scalar(),
		Name:   name,
		Supply: hint.Text("check the packaged template"),
		Class:  cfn.Generated,
	}
	return cfn.NewSymbolText(symbol, nil, pos)
}
