using AMDGPU
using Oceananigans

AMDGPU.functional() || error("AMDGPU.jl cannot use a GPU on this node")

gpu = GPU(AMDGPU.ROCBackend())
grid = RectilinearGrid(gpu; size = (32, 32, 8),
                       x = (0, 100e3), y = (0, 100e3), z = (-1000, 0))

# This grid would default to ImplicitFreeSurface.
free_surface = SplitExplicitFreeSurface(grid; substeps = 60)
model = HydrostaticFreeSurfaceModel(grid; free_surface)

run!(Simulation(model; Δt = 60, stop_iteration = 10))

println("On the GPU: ", parent(model.velocities.u) isa ROCArray)
