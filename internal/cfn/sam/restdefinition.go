package sam

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// restDefinition returns the Body of a REST API. The order of the edits is SAM's, and shows in the result.
func restDefinition(s *settings) any {
	d := openDefinition(s, "swagger", "2.0")
	if version := s.get("OpenApiVersion"); d.isManaged && version3.MatchString(d.decisive(version).Scalar()) {
		d.put(d.root, "swagger", nil)
		d.put(d.root, "openapi", d.decisive(version).Text)
	}
	d.declareRoutes()
	merges := len(s.routes[s.id]) > 0 && isSet(d.decisive(s.get("MergeDefinitions")))
	for _, r := range s.routes[s.id] {
		switch {
		case merges && !r.target.isMachine:
			d.mergeRoute(r)
		case d.isManaged:
			d.addRestRoute(r)
		}
		if auth := r.get("Auth"); !r.target.isMachine && isSet(d.decisive(d.mapping(auth).Get("OverrideApiAuth"))) {
			d.authorizeRoute(r, d.addressOf(r))
		}
	}
	d.addPreflights()
	if auth := d.mapping(s.nonEmpty("Auth")); auth != nil {
		d.authorizeRestAPI(auth)
		d.convertToVersion3()
	}
	d.addGatewayResponses()
	if types := s.nonEmpty("BinaryMediaTypes"); types != nil {
		d.put(d.root, extension+"binary-media-types", s.withSlashes("", types))
	}
	if models := d.mapping(s.nonEmpty("Models")); models != nil {
		for _, model := range models.Fields {
			d.put(d.within(d.root, "definitions"), strings.ToLower(model.Key), model.Value)
		}
		d.convertToVersion3()
	}
	d.disableDefaultEndpoint()
	d.convertToVersion3()
	return d.body()
}

// withSlashes undoes the escape of the slashes in media types.
func (s *settings) withSlashes(_ string, types *cfn.Node) *cfn.Node {
	if s.isParameter(types) {
		known := s.resolve(types)
		if len(known.Symbols()) > 0 {
			return unknown("a binary media type of "+s.id, types.Pos, types)
		}
		types = known
	}
	return mapText(types.Rebuild(s.withSlashes), strings.NewReplacer("~1", "/").Replace)
}

func (d *definition) addRestRoute(r route) {
	at := d.addressOf(r)
	if r.target.isMachine {
		d.integrateMachine(r, at)
		d.authorizeRoute(r, at)
		return
	}
	uri := invocationURI(r.partition, r.target.variable())
	integration := object{"type": "aws_proxy", "httpMethod": "POST", "credentials": d.credentials(r)}
	if d.decisive(r.get("ResponseTransferMode")).Scalar() == "RESPONSE_STREAM" {
		streamed := strings.NewReplacer("2015-03-31", "2021-11-15", "/invocations", "/response-streaming-invocations")
		uri = streamed.Replace(uri)
		integration["responseTransferMode"] = "STREAM"
	}
	d.integrate(r, at, integration.with(object{"uri": sub(uri, nil)}), object{"responses": object{}})
	d.authorizeRoute(r, at)
	d.configure(at, "timeoutInMillis", r.get("TimeoutInMillis"))
	d.addRequestModel(r, at)
	d.addRequestParameters(r, at)
}

func (d *definition) integrateMachine(r route, at address) {
	input := `$util.escapeJavaScript($input.json('$'))`
	if isSet(d.decisive(r.get("UnescapeMappingTemplate"))) {
		input += `.replaceAll("\\'","'")`
	}
	request := `{"input": "` + input + `", "stateMachineArn": "${` + r.target.id + `}"}`
	d.integrate(r, at, object{
		"type":             "aws",
		"httpMethod":       "POST",
		"uri":              sub("arn:"+anyPartition+":apigateway:${AWS::Region}:states:action/StartExecution", nil),
		"credentials":      arnOf(r.prefix + "Role"),
		"requestTemplates": object{"application/json": sub(request, nil)},
		"responses":        object{"200": object{"statusCode": "200"}, "400": object{"statusCode": "400"}},
	}, object{"responses": object{"200": object{"description": "OK"}, "400": object{"description": "Bad Request"}}})
}

// mergeRoute lays an event's operation over the one that is written. Whatever else the event would add is lost.
func (d *definition) mergeRoute(r route) {
	alone := &definition{api: d.api, root: r.build(skeleton("swagger", "2.0")), statements: map[string]bool{}}
	alone.addRestRoute(r)
	d.isOpen = d.isOpen || alone.isOpen
	if d.isOpen || len(d.paths().Fields) == 0 {
		return
	}
	at := d.addressOf(r)
	// SAM files it under the method as the event spells it, which for ANY is not OpenAPI's name.
	method := strings.ToLower(d.decisive(r.get("Method")).Scalar())
	item := d.path(at.path, r.pos)
	if item.Get(method).IsAbsent() {
		d.put(item, method, r.build(object{}))
	}
	made := alone.byPath[at.path].Get(at.method)
	if intrinsic.IsCall(made) {
		d.isOpen = d.isOpen || isSet(item.Get(method))
		d.put(item, method, made)
		return
	}
	for _, field := range made.Entries() {
		d.put(item.Get(method), field.Key, field.Value)
	}
}

func (d *definition) addRequestModel(r route, at address) {
	model := d.mapping(r.get("RequestModel"))
	name := strings.ToLower(d.text(d.decisive(model.Get("Model"))))
	if name == "" {
		return
	}
	body, parameters := d.decisive(model.Get("ValidateBody")), d.decisive(model.Get("ValidateParameters"))
	validator := map[[2]bool]string{
		{true, true}: "body-and-params", {true, false}: "body-only",
		{false, true}: "params-only", {false, false}: "no-validation",
	}[[2]bool{isTrue(body), isTrue(parameters)}]
	validates := body != nil || parameters != nil
	if validates {
		d.put(d.within(d.root, extension+"request-validators"), validator,
			r.build(object{"validateRequestBody": isTrue(body), "validateRequestParameters": isTrue(parameters)}))
	}
	for _, operation := range d.operations(at) {
		described := object{"required": nonNull(model.Get("Required"))}
		if d.isVersion3() {
			schema := object{"schema": object{"$ref": "#/components/schemas/" + name}}
			d.put(operation, "requestBody", described.with(object{"content": object{"application/json": schema}}))
		} else {
			schema := object{"$ref": "#/definitions/" + name}
			d.push(operation, "parameters", described.with(object{"in": "body", "name": name, "schema": schema}))
		}
		if validates {
			d.put(operation, extension+"request-validator", validator)
		}
	}
}

func (d *definition) addRequestParameters(r route, at address) {
	for _, entry := range d.items(r.get("RequestParameters")) {
		var options *cfn.Node
		name := entry.Scalar()
		if !entry.Is(cfn.String) && len(d.mapping(entry).Entries()) > 0 {
			name, options = entry.Fields[0].Key, d.mapping(entry.Fields[0].Value)
		}
		place, short, _ := strings.Cut(strings.TrimPrefix(name, "method.request."), ".")
		for _, operation := range d.operations(at) {
			d.push(operation, "parameters", build(object{
				"in": strings.TrimSuffix(place, "string"), "name": short, "type": "string",
				"required": either(options.Get("Required"), false),
			}, entry.Pos))
			if isSet(d.decisive(options.Get("Caching"))) {
				d.push(operation.Get(integrationKey), "cacheKeyParameters", name)
			}
		}
	}
}

// addPreflights gives each path without an OPTIONS operation the one that Cors asks for.
func (d *definition) addPreflights() {
	cors := d.api.nonEmpty("Cors")
	if cors == nil {
		return
	}
	if !isMapping(cors) {
		cors = build(object{"AllowOrigin": cors}, cors.Pos)
	}
	seen := map[string]bool{}
	for _, path := range d.paths().Fields {
		name := strings.TrimRight(path.Key, "/")
		if seen[name] {
			continue
		}
		seen[name] = true
		for _, item := range d.branches(path.Value) {
			if item.Get("options") == nil {
				d.put(item, "options", build(d.preflight(d.mapping(cors), item), cors.Pos))
			}
		}
	}
}

func (d *definition) preflight(cors, item *cfn.Node) object {
	methods := map[string]bool{"OPTIONS": true}
	for _, field := range item.Fields {
		methods[strings.ToUpper(field.Key)] = true
	}
	allowed := strings.Join(slices.Sorted(maps.Keys(methods)), ",")
	if item.Get(anyMethod) != nil {
		allowed = "DELETE,GET,HEAD,OPTIONS,PATCH,POST,PUT"
	}
	values, headers := object{}, object{}
	answer := func(header, kind string, value any) {
		if build(value, item.Pos) != nil {
			values["method.response.header.Access-Control-"+header] = value
			headers["Access-Control-"+header] = object{"type": kind}
		}
	}
	answer("Allow-Origin", "string", either(cors.Get("AllowOrigin"), "'*'"))
	answer("Allow-Headers", "string", present(cors.Get("AllowHeaders")))
	answer("Allow-Methods", "string", either(present(cors.Get("AllowMethods")), "'"+allowed+"'"))
	answer("Max-Age", "integer", nonNull(cors.Get("MaxAge")))
	if isTrue(d.decisive(cors.Get("AllowCredentials"))) {
		answer("Allow-Credentials", "string", "'true'")
	}
	const media = "application/json"
	return object{
		"summary": "CORS support", "consumes": list{media}, "produces": list{media},
		"responses": object{"200": object{"description": "Default response for CORS method", "headers": headers}},
		integrationKey: object{
			"type":             "mock",
			"requestTemplates": object{media: "{\n  \"statusCode\" : 200\n}\n"},
			"responses": object{"default": object{
				"statusCode": "200", "responseParameters": values, "responseTemplates": object{media: "{}\n"},
			}},
		},
	}
}

func (d *definition) addGatewayResponses() {
	for _, entry := range d.mapping(d.api.get("GatewayResponses")).Entries() {
		response := d.mapping(entry.Value)
		parameters := object{}
		for key, place := range map[string]string{"Headers": "header", "Paths": "path", "QueryStrings": "querystring"} {
			for _, field := range d.mapping(d.mapping(response.Get("ResponseParameters")).Get(key)).Entries() {
				parameters["gatewayresponse."+place+"."+field.Key] = &field
			}
		}
		made := object{
			"responseParameters": parameters,
			"responseTemplates":  either(present(response.Get("ResponseTemplates")), object{}),
		}
		if status := d.decisive(response.Get("StatusCode")); status != nil {
			made["statusCode"] = status.Text
		}
		d.put(d.within(d.root, extension+"gateway-responses"), entry.Key, build(made, entry.Pos))
	}
}

// convertToVersion3 moves what SAM has written in the manner of version 2. Each call wraps the headers of the
// preflight operations once more, as it does in SAM.
func (d *definition) convertToVersion3() {
	if d.root.Get("swagger") != nil || !isMapping(d.root) {
		return
	}
	version := d.root.Get("openapi")
	if asked := d.decisive(d.api.get("OpenApiVersion")); asked != nil {
		version = asked
	}
	if !version3.MatchString(version.Scalar()) {
		return
	}
	for _, move := range [][2]string{{"securityDefinitions", "securitySchemes"}, {"definitions", "schemas"}} {
		if section := present(d.root.Get(move[0])); section != nil {
			d.put(d.within(d.root, "components"), move[1], section)
			d.put(d.root, move[0], nil)
		}
	}
	for _, path := range d.root.Get("paths").Entries() {
		options := path.Value.Get("options")
		if !isMapping(options) {
			continue
		}
		d.put(options, "produces", nil)
		d.put(options, "consumes", nil)
		headers := d.mapping(options.Get("responses").Get("200").Get("headers"))
		for i, header := range headers.Entries() {
			headers.Fields[i].Value = build(object{"schema": header.Value}, header.Value.Pos)
		}
	}
}
