package guard

import (
	"context"
	_ "embed" // for the module
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/wasilibs/wazero-helpers/allocator"
)

//go:embed guard.wasm
var wasm []byte

const (
	pageSize  = 64 << 10
	maxMemory = 256 << 20
)

// machine compiles the Guard module once and lends out instances of it, one for each core at most.
type machine struct {
	compile func() (*compiled, error)
	// slots has an entry for each instance that is lent out.
	slots          chan struct{}
	mutex, closing sync.Mutex
	idle           []*instance
}

type compiled struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
}

func newMachine(cacheDir string) *machine {
	return &machine{
		slots: make(chan struct{}, runtime.GOMAXPROCS(0)),
		compile: sync.OnceValues(func() (*compiled, error) {
			if cacheDir != "" {
				if module, err := compileCached(cacheDir); err == nil {
					return module, nil
				}
			}
			return compile(wazero.NewRuntimeConfig())
		}),
	}
}

func compileCached(cacheDir string) (*compiled, error) {
	folder, err := openCodeFolder(cacheDir)
	if err != nil {
		return nil, err
	}
	module, err := compileInto(folder.path)
	if err != nil {
		folder.remove() // it would otherwise slow every later run
		return nil, err
	}
	folder.seal()
	return module, nil
}

// Precompile writes the module's machine code for this kind of machine to dir, for a build to embed.
func Precompile(ctx context.Context, dir string) error {
	code, err := compileInto(dir)
	if err != nil {
		return err
	}
	return code.runtime.Close(ctx)
}

func compileInto(dir string) (*compiled, error) {
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return nil, err
	}
	return compile(wazero.NewRuntimeConfig().WithCompilationCache(cache))
}

// compile outlives any one request, so it takes no request's context.
func compile(config wazero.RuntimeConfig) (*compiled, error) {
	ctx := experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	r := wazero.NewRuntimeWithConfig(ctx, config.WithMemoryLimitPages(maxMemory/pageSize).WithDebugInfoEnabled(false))
	module, err := r.CompileModule(ctx, wasm)
	if err == nil {
		err = provideImports(ctx, r, module)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("compile Guard: %w", err), r.Close(ctx))
	}
	return &compiled{r, module}, nil
}

func provideImports(ctx context.Context, r wazero.Runtime, module wazero.CompiledModule) error {
	hosts := map[string]wazero.HostModuleBuilder{}
	for _, imported := range module.ImportedFunctions() {
		host, name, _ := imported.Import()
		if hosts[host] == nil {
			hosts[host] = r.NewHostModuleBuilder(host)
		}
		hosts[host].NewFunctionBuilder().
			WithGoModuleFunction(hostFunction(name), imported.ParamTypes(), imported.ResultTypes()).
			Export(name)
	}
	for _, host := range hosts {
		if _, err := host.Instantiate(ctx); err != nil {
			return err
		}
	}
	return nil
}

func hostFunction(name string) api.GoModuleFunc {
	return func(ctx context.Context, module api.Module, stack []uint64) {
		// A panic is how a host function stops the module; wazero returns it as the call's error.
		if ctx.Err() != nil {
			panic(ctx.Err())
		}
		if name == "tick" {
			return
		}
		call := ctx.Value(callKey{}).(*call)
		if name != "reply" && name != "ask" {
			panic("Guard called " + name) // the crate's JavaScript clock, which the shim replaces
		}
		text, _ := module.Memory().Read(uint32(stack[0]), uint32(stack[1]))
		if name == "reply" {
			call.receive(text)
		} else {
			stack[0] = uint64(call.ask(text))
		}
	}
}

// anyFile is for work that needs no file to be loaded.
const anyFile = -1

// use runs work on an instance, if possible one that has loaded a file. One that has trapped may be broken, so it is
// not used again.
func (m *machine) use(ctx context.Context, file int, work func(*instance) error) error {
	select {
	case m.slots <- struct{}{}:
		defer func() { <-m.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	borrowed, err := m.borrow(ctx, file)
	if err != nil {
		return err
	}
	err = work(borrowed)
	if borrowed.trapped {
		return errors.Join(err, borrowed.module.Close(context.WithoutCancel(ctx)))
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.idle = append(m.idle, borrowed)
	return err
}

func (m *machine) borrow(ctx context.Context, file int) (*instance, error) {
	m.mutex.Lock()
	if len(m.idle) > 0 {
		defer m.mutex.Unlock()
		at := slices.IndexFunc(m.idle, func(each *instance) bool { return each.loaded[file] })
		if at < 0 {
			at = len(m.idle) - 1
		}
		borrowed := m.idle[at]
		m.idle = slices.Delete(m.idle, at, at+1)
		return borrowed, nil
	}
	m.mutex.Unlock()
	code, err := m.compile()
	if err != nil {
		return nil, err
	}
	// wazero's own memory is copied each time that it grows.
	ctx = experimental.WithMemoryAllocator(ctx, allocator.NewNonMoving())
	module, err := code.runtime.InstantiateModule(ctx, code.module, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		return nil, fmt.Errorf("start Guard: %w", err)
	}
	return &instance{module: module, functions: map[string]api.Function{}, loaded: map[int]bool{}}, nil
}

// close waits for the calls under way, since their memory is unmapped.
func (m *machine) close(ctx context.Context) error {
	m.closing.Lock()
	defer m.closing.Unlock()
	for range cap(m.slots) {
		m.slots <- struct{}{}
		defer func() { <-m.slots }()
	}
	m.idle = nil
	code, err := m.compile()
	if err != nil {
		return nil // there is nothing to close, and the error was reported where it mattered
	}
	return code.runtime.Close(ctx)
}
