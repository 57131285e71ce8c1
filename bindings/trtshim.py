"""Generated from headers/trtshim.h by tools/generate_bindings.py. Do not edit."""

# Begin preamble for Python

from .ctypes_preamble import *
from .ctypes_preamble import _variadic_function

# End preamble

_libs = {}
_libdirs = []

# Begin loader

from .ctypes_loader import *

# End loader

add_library_search_dirs([])

# Begin libraries
_libs["trtshim"] = load_library("trtshim")

# 1 libraries
# End libraries

# No modules

uint32_t = c_uint# standard/stdint.h: 2

uint64_t = c_ulonglong# standard/stdint.h: 3

enum_trtshim_slot = c_int# headers/trtshim.h: 16

TRTSHIM_IVersionedInterface_getInterfaceInfo = 0# headers/trtshim.h: 16

TRTSHIM_ILogger_getInterfaceInfo = (TRTSHIM_IVersionedInterface_getInterfaceInfo + 1)# headers/trtshim.h: 16

TRTSHIM_ILogger_log = (TRTSHIM_ILogger_getInterfaceInfo + 1)# headers/trtshim.h: 16

TRTSHIM_IProgressMonitor_phaseStart = (TRTSHIM_ILogger_log + 1)# headers/trtshim.h: 16

TRTSHIM_IProgressMonitor_stepComplete = (TRTSHIM_IProgressMonitor_phaseStart + 1)# headers/trtshim.h: 16

TRTSHIM_IProgressMonitor_phaseFinish = (TRTSHIM_IProgressMonitor_stepComplete + 1)# headers/trtshim.h: 16

TRTSHIM_IStreamWriter_write = (TRTSHIM_IProgressMonitor_phaseFinish + 1)# headers/trtshim.h: 16

TRTSHIM_IOutputAllocator_getInterfaceVersion = (TRTSHIM_IStreamWriter_write + 1)# headers/trtshim.h: 16

TRTSHIM_IOutputAllocator_reallocateOutput = (TRTSHIM_IOutputAllocator_getInterfaceVersion + 1)# headers/trtshim.h: 16

TRTSHIM_IOutputAllocator_reallocateOutputAsync = (TRTSHIM_IOutputAllocator_reallocateOutput + 1)# headers/trtshim.h: 16

TRTSHIM_IOutputAllocator_notifyShape = (TRTSHIM_IOutputAllocator_reallocateOutputAsync + 1)# headers/trtshim.h: 16

TRTSHIM_INoCopy_delete = (TRTSHIM_IOutputAllocator_notifyShape + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_delete = (TRTSHIM_INoCopy_delete + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_parse = (TRTSHIM_IParser_delete + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_parseWithWeightDescriptors = (TRTSHIM_IParser_parse + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_loadModelProto = (TRTSHIM_IParser_parseWithWeightDescriptors + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_loadInitializer = (TRTSHIM_IParser_loadModelProto + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_parseModelProto = (TRTSHIM_IParser_loadInitializer + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_supportsOperator = (TRTSHIM_IParser_parseModelProto + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_supportsModel = (TRTSHIM_IParser_supportsOperator + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_supportsModelV2 = (TRTSHIM_IParser_supportsModel + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_getNbSubgraphs = (TRTSHIM_IParser_supportsModelV2 + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_isSubgraphSupported = (TRTSHIM_IParser_getNbSubgraphs + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_getSubgraphNodes = (TRTSHIM_IParser_isSubgraphSupported + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_getNbErrors = (TRTSHIM_IParser_getSubgraphNodes + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_getError = (TRTSHIM_IParser_getNbErrors + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_clearErrors = (TRTSHIM_IParser_getError + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_getFlags = (TRTSHIM_IParser_clearErrors + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_setFlags = (TRTSHIM_IParser_getFlags + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_getLayerOutputTensor = (TRTSHIM_IParser_setFlags + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_getUsedVCPluginLibraries = (TRTSHIM_IParser_getLayerOutputTensor + 1)# headers/trtshim.h: 16

TRTSHIM_IParser_setBuilderConfig = (TRTSHIM_IParser_getUsedVCPluginLibraries + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_code = (TRTSHIM_IParser_setBuilderConfig + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_desc = (TRTSHIM_IParserError_code + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_file = (TRTSHIM_IParserError_desc + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_line = (TRTSHIM_IParserError_file + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_func = (TRTSHIM_IParserError_line + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_node = (TRTSHIM_IParserError_func + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_nodeName = (TRTSHIM_IParserError_node + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_nodeOperator = (TRTSHIM_IParserError_nodeName + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_localFunctionStack = (TRTSHIM_IParserError_nodeOperator + 1)# headers/trtshim.h: 16

TRTSHIM_IParserError_localFunctionStackSize = (TRTSHIM_IParserError_localFunctionStack + 1)# headers/trtshim.h: 16

TRTSHIM_IParserRefitter_delete = (TRTSHIM_IParserError_localFunctionStackSize + 1)# headers/trtshim.h: 16

TRTSHIM_IParserRefitter_refitFromBytes = (TRTSHIM_IParserRefitter_delete + 1)# headers/trtshim.h: 16

TRTSHIM_IParserRefitter_loadModelProto = (TRTSHIM_IParserRefitter_refitFromBytes + 1)# headers/trtshim.h: 16

TRTSHIM_IParserRefitter_loadInitializer = (TRTSHIM_IParserRefitter_loadModelProto + 1)# headers/trtshim.h: 16

TRTSHIM_IParserRefitter_refitModelProto = (TRTSHIM_IParserRefitter_loadInitializer + 1)# headers/trtshim.h: 16

TRTSHIM_IParserRefitter_getNbErrors = (TRTSHIM_IParserRefitter_refitModelProto + 1)# headers/trtshim.h: 16

TRTSHIM_IParserRefitter_getError = (TRTSHIM_IParserRefitter_getNbErrors + 1)# headers/trtshim.h: 16

TRTSHIM_IParserRefitter_clearErrors = (TRTSHIM_IParserRefitter_getError + 1)# headers/trtshim.h: 16

TRTSHIM_IPluginRegistry_loadLibrary = (TRTSHIM_IParserRefitter_clearErrors + 1)# headers/trtshim.h: 16

TRTSHIM_IPluginRegistry_getCreator = (TRTSHIM_IPluginRegistry_loadLibrary + 1)# headers/trtshim.h: 16

TRTSHIM_IPluginRegistry_getPluginCreator = (TRTSHIM_IPluginRegistry_getCreator + 1)# headers/trtshim.h: 16

TRTSHIM_IPluginRegistry_getAllCreators = (TRTSHIM_IPluginRegistry_getPluginCreator + 1)# headers/trtshim.h: 16

TRTSHIM_IPluginRegistry_getPluginCreatorList = (TRTSHIM_IPluginRegistry_getAllCreators + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilder_createNetworkV2 = (TRTSHIM_IPluginRegistry_getPluginCreatorList + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilder_createBuilderConfig = (TRTSHIM_VBuilder_createNetworkV2 + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilder_createOptimizationProfile = (TRTSHIM_VBuilder_createBuilderConfig + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilder_buildSerializedNetwork = (TRTSHIM_VBuilder_createOptimizationProfile + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilder_buildSerializedNetworkToStream = (TRTSHIM_VBuilder_buildSerializedNetwork + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_getFlags = (TRTSHIM_VBuilder_buildSerializedNetworkToStream + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_setFlags = (TRTSHIM_VBuilderConfig_getFlags + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_getMemoryPoolLimit = (TRTSHIM_VBuilderConfig_setFlags + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_setMemoryPoolLimit = (TRTSHIM_VBuilderConfig_getMemoryPoolLimit + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_getBuilderOptimizationLevel = (TRTSHIM_VBuilderConfig_setMemoryPoolLimit + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_setBuilderOptimizationLevel = (TRTSHIM_VBuilderConfig_getBuilderOptimizationLevel + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_getNbComputeCapabilities = (TRTSHIM_VBuilderConfig_setBuilderOptimizationLevel + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_setNbComputeCapabilities = (TRTSHIM_VBuilderConfig_getNbComputeCapabilities + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_getComputeCapability = (TRTSHIM_VBuilderConfig_setNbComputeCapabilities + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_setComputeCapability = (TRTSHIM_VBuilderConfig_getComputeCapability + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_addOptimizationProfile = (TRTSHIM_VBuilderConfig_setComputeCapability + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_createTimingCache = (TRTSHIM_VBuilderConfig_addOptimizationProfile + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_setTimingCache = (TRTSHIM_VBuilderConfig_createTimingCache + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_setPluginsToSerialize = (TRTSHIM_VBuilderConfig_setTimingCache + 1)# headers/trtshim.h: 16

TRTSHIM_VBuilderConfig_setProgressMonitor = (TRTSHIM_VBuilderConfig_setPluginsToSerialize + 1)# headers/trtshim.h: 16

TRTSHIM_VOptimizationProfile_setDimensions = (TRTSHIM_VBuilderConfig_setProgressMonitor + 1)# headers/trtshim.h: 16

TRTSHIM_VOptimizationProfile_setShapeValues = (TRTSHIM_VOptimizationProfile_setDimensions + 1)# headers/trtshim.h: 16

TRTSHIM_VOptimizationProfile_setShapeValuesV2 = (TRTSHIM_VOptimizationProfile_setShapeValues + 1)# headers/trtshim.h: 16

TRTSHIM_VTimingCache_serialize = (TRTSHIM_VOptimizationProfile_setShapeValuesV2 + 1)# headers/trtshim.h: 16

TRTSHIM_VHostMemory_data = (TRTSHIM_VTimingCache_serialize + 1)# headers/trtshim.h: 16

TRTSHIM_VHostMemory_size = (TRTSHIM_VHostMemory_data + 1)# headers/trtshim.h: 16

TRTSHIM_VNetworkDefinition_getNbInputs = (TRTSHIM_VHostMemory_size + 1)# headers/trtshim.h: 16

TRTSHIM_VNetworkDefinition_getInput = (TRTSHIM_VNetworkDefinition_getNbInputs + 1)# headers/trtshim.h: 16

TRTSHIM_VNetworkDefinition_getNbOutputs = (TRTSHIM_VNetworkDefinition_getInput + 1)# headers/trtshim.h: 16

TRTSHIM_VNetworkDefinition_getOutput = (TRTSHIM_VNetworkDefinition_getNbOutputs + 1)# headers/trtshim.h: 16

TRTSHIM_VNetworkDefinition_getNbLayers = (TRTSHIM_VNetworkDefinition_getOutput + 1)# headers/trtshim.h: 16

TRTSHIM_VNetworkDefinition_getLayer = (TRTSHIM_VNetworkDefinition_getNbLayers + 1)# headers/trtshim.h: 16

TRTSHIM_VNetworkDefinition_markWeightsRefittable = (TRTSHIM_VNetworkDefinition_getLayer + 1)# headers/trtshim.h: 16

TRTSHIM_VNetworkDefinition_setWeightsName = (TRTSHIM_VNetworkDefinition_markWeightsRefittable + 1)# headers/trtshim.h: 16

TRTSHIM_VConstantLayer_getWeights = (TRTSHIM_VNetworkDefinition_setWeightsName + 1)# headers/trtshim.h: 16

TRTSHIM_VLayer_getName = (TRTSHIM_VConstantLayer_getWeights + 1)# headers/trtshim.h: 16

TRTSHIM_VLayer_getType = (TRTSHIM_VLayer_getName + 1)# headers/trtshim.h: 16

TRTSHIM_VLayer_getMetadata = (TRTSHIM_VLayer_getType + 1)# headers/trtshim.h: 16

TRTSHIM_VLayer_getNbInputs = (TRTSHIM_VLayer_getMetadata + 1)# headers/trtshim.h: 16

TRTSHIM_VLayer_getInput = (TRTSHIM_VLayer_getNbInputs + 1)# headers/trtshim.h: 16

TRTSHIM_VLayer_getNbOutputs = (TRTSHIM_VLayer_getInput + 1)# headers/trtshim.h: 16

TRTSHIM_VLayer_getOutput = (TRTSHIM_VLayer_getNbOutputs + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_getName = (TRTSHIM_VLayer_getOutput + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_getType = (TRTSHIM_VTensor_getName + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_setType = (TRTSHIM_VTensor_getType + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_getDimensions = (TRTSHIM_VTensor_setType + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_getDimensionName = (TRTSHIM_VTensor_getDimensions + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_getLocation = (TRTSHIM_VTensor_getDimensionName + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_getAllowedFormats = (TRTSHIM_VTensor_getLocation + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_setAllowedFormats = (TRTSHIM_VTensor_getAllowedFormats + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_isNetworkInput = (TRTSHIM_VTensor_setAllowedFormats + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_isNetworkOutput = (TRTSHIM_VTensor_isNetworkInput + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_isShapeTensor = (TRTSHIM_VTensor_isNetworkOutput + 1)# headers/trtshim.h: 16

TRTSHIM_VTensor_isExecutionTensor = (TRTSHIM_VTensor_isShapeTensor + 1)# headers/trtshim.h: 16

TRTSHIM_VRuntime_setEngineHostCodeAllowed = (TRTSHIM_VTensor_isExecutionTensor + 1)# headers/trtshim.h: 16

TRTSHIM_VRuntime_getEngineHeaderSize = (TRTSHIM_VRuntime_setEngineHostCodeAllowed + 1)# headers/trtshim.h: 16

TRTSHIM_VRuntime_getEngineValidity = (TRTSHIM_VRuntime_getEngineHeaderSize + 1)# headers/trtshim.h: 16

TRTSHIM_VRuntime_deserializeCudaEngine = (TRTSHIM_VRuntime_getEngineValidity + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getNbIOTensors = (TRTSHIM_VRuntime_deserializeCudaEngine + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getIOTensorName = (TRTSHIM_VCudaEngine_getNbIOTensors + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getTensorIOMode = (TRTSHIM_VCudaEngine_getIOTensorName + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getTensorDataType = (TRTSHIM_VCudaEngine_getTensorIOMode + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getTensorShape = (TRTSHIM_VCudaEngine_getTensorDataType + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getTensorLocation = (TRTSHIM_VCudaEngine_getTensorShape + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getTensorFormat = (TRTSHIM_VCudaEngine_getTensorLocation + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_isShapeInferenceIO = (TRTSHIM_VCudaEngine_getTensorFormat + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getNbOptimizationProfiles = (TRTSHIM_VCudaEngine_isShapeInferenceIO + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getProfileShape = (TRTSHIM_VCudaEngine_getNbOptimizationProfiles + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getProfileTensorValues = (TRTSHIM_VCudaEngine_getProfileShape + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getProfileTensorValuesV2 = (TRTSHIM_VCudaEngine_getProfileTensorValues + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getDeviceMemorySizeV2 = (TRTSHIM_VCudaEngine_getProfileTensorValuesV2 + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_isRefittable = (TRTSHIM_VCudaEngine_getDeviceMemorySizeV2 + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_createExecutionContext = (TRTSHIM_VCudaEngine_isRefittable + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_getEngineStat = (TRTSHIM_VCudaEngine_createExecutionContext + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_createRuntimeConfig = (TRTSHIM_VCudaEngine_getEngineStat + 1)# headers/trtshim.h: 16

TRTSHIM_VCudaEngine_createExecutionContextWithRuntimeConfig = (TRTSHIM_VCudaEngine_createRuntimeConfig + 1)# headers/trtshim.h: 16

TRTSHIM_VRuntimeConfig_setExecutionContextAllocationStrategy = (TRTSHIM_VCudaEngine_createExecutionContextWithRuntimeConfig + 1)# headers/trtshim.h: 16

TRTSHIM_VRuntimeConfig_setDynamicShapesKernelSpecializationStrategy = (TRTSHIM_VRuntimeConfig_setExecutionContextAllocationStrategy + 1)# headers/trtshim.h: 16

TRTSHIM_VRuntimeConfig_createRuntimeCache = (TRTSHIM_VRuntimeConfig_setDynamicShapesKernelSpecializationStrategy + 1)# headers/trtshim.h: 16

TRTSHIM_VRuntimeConfig_setRuntimeCache = (TRTSHIM_VRuntimeConfig_createRuntimeCache + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_setOptimizationProfileAsync = (TRTSHIM_VRuntimeConfig_setRuntimeCache + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_setDeviceMemoryV2 = (TRTSHIM_VExecutionContext_setOptimizationProfileAsync + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_setInputShape = (TRTSHIM_VExecutionContext_setDeviceMemoryV2 + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_setTensorAddress = (TRTSHIM_VExecutionContext_setInputShape + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_inferShapes = (TRTSHIM_VExecutionContext_setTensorAddress + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_getTensorShape = (TRTSHIM_VExecutionContext_inferShapes + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_getMaxOutputSize = (TRTSHIM_VExecutionContext_getTensorShape + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_setOutputAllocator = (TRTSHIM_VExecutionContext_getMaxOutputSize + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_isStreamCapturable = (TRTSHIM_VExecutionContext_setOutputAllocator + 1)# headers/trtshim.h: 16

TRTSHIM_VExecutionContext_enqueueV3 = (TRTSHIM_VExecutionContext_isStreamCapturable + 1)# headers/trtshim.h: 16

TRTSHIM_VRefitter_getAllWeights = (TRTSHIM_VExecutionContext_enqueueV3 + 1)# headers/trtshim.h: 16

TRTSHIM_VRefitter_getMissingWeights = (TRTSHIM_VRefitter_getAllWeights + 1)# headers/trtshim.h: 16

TRTSHIM_VRefitter_getWeightsPrototype = (TRTSHIM_VRefitter_getMissingWeights + 1)# headers/trtshim.h: 16

TRTSHIM_VRefitter_setNamedWeights = (TRTSHIM_VRefitter_getWeightsPrototype + 1)# headers/trtshim.h: 16

TRTSHIM_VRefitter_refitCudaEngine = (TRTSHIM_VRefitter_setNamedWeights + 1)# headers/trtshim.h: 16

TRTSHIM_SLOTS = (TRTSHIM_VRefitter_refitCudaEngine + 1)# headers/trtshim.h: 16

# headers/trtshim.h: 176
class struct_trtshim_builder(Structure):
    pass

trtshim_builder = struct_trtshim_builder# headers/trtshim.h: 176

# headers/trtshim.h: 177
class struct_trtshim_config(Structure):
    pass

trtshim_config = struct_trtshim_config# headers/trtshim.h: 177

# headers/trtshim.h: 178
class struct_trtshim_profile(Structure):
    pass

trtshim_profile = struct_trtshim_profile# headers/trtshim.h: 178

# headers/trtshim.h: 179
class struct_trtshim_timing_cache(Structure):
    pass

trtshim_timing_cache = struct_trtshim_timing_cache# headers/trtshim.h: 179

# headers/trtshim.h: 180
class struct_trtshim_host_memory(Structure):
    pass

trtshim_host_memory = struct_trtshim_host_memory# headers/trtshim.h: 180

# headers/trtshim.h: 181
class struct_trtshim_network(Structure):
    pass

trtshim_network = struct_trtshim_network# headers/trtshim.h: 181

# headers/trtshim.h: 182
class struct_trtshim_tensor(Structure):
    pass

trtshim_tensor = struct_trtshim_tensor# headers/trtshim.h: 182

# headers/trtshim.h: 183
class struct_trtshim_parser(Structure):
    pass

trtshim_parser = struct_trtshim_parser# headers/trtshim.h: 183

# headers/trtshim.h: 184
class struct_trtshim_runtime(Structure):
    pass

trtshim_runtime = struct_trtshim_runtime# headers/trtshim.h: 184

# headers/trtshim.h: 185
class struct_trtshim_engine(Structure):
    pass

trtshim_engine = struct_trtshim_engine# headers/trtshim.h: 185

# headers/trtshim.h: 186
class struct_trtshim_runtime_config(Structure):
    pass

trtshim_runtime_config = struct_trtshim_runtime_config# headers/trtshim.h: 186

# headers/trtshim.h: 187
class struct_trtshim_runtime_cache(Structure):
    pass

trtshim_runtime_cache = struct_trtshim_runtime_cache# headers/trtshim.h: 187

# headers/trtshim.h: 188
class struct_trtshim_context(Structure):
    pass

trtshim_context = struct_trtshim_context# headers/trtshim.h: 188

# headers/trtshim.h: 189
class struct_trtshim_refitter(Structure):
    pass

trtshim_refitter = struct_trtshim_refitter# headers/trtshim.h: 189

# headers/trtshim.h: 190
class struct_trtshim_parser_refitter(Structure):
    pass

trtshim_parser_refitter = struct_trtshim_parser_refitter# headers/trtshim.h: 190

# headers/trtshim.h: 196
class struct_trtshim_dims(Structure):
    pass

struct_trtshim_dims.__slots__ = [
    'rank',
    'extents',
]
struct_trtshim_dims._fields_ = [
    ('rank', c_int32),
    ('extents', c_int64 * int(8)),
]

trtshim_dims = struct_trtshim_dims# headers/trtshim.h: 196

# headers/trtshim.h: 202
class struct_trtshim_weights(Structure):
    pass

struct_trtshim_weights.__slots__ = [
    'type',
    'address',
    'count',
]
struct_trtshim_weights._fields_ = [
    ('type', c_int32),
    ('address', uint64_t),
    ('count', c_int64),
]

trtshim_weights = struct_trtshim_weights# headers/trtshim.h: 202

# headers/trtshim.h: 210
class struct_trtshim_bytes(Structure):
    pass

struct_trtshim_bytes.__slots__ = [
    'data',
    'size',
    'capacity',
]
struct_trtshim_bytes._fields_ = [
    ('data', POINTER(None)),
    ('size', c_size_t),
    ('capacity', c_size_t),
]

trtshim_bytes = struct_trtshim_bytes# headers/trtshim.h: 210

# headers/trtshim.h: 216
class struct_trtshim_result(Structure):
    pass

struct_trtshim_result.__slots__ = [
    'numbers',
    'strings',
    'out_of_memory',
]
struct_trtshim_result._fields_ = [
    ('numbers', trtshim_bytes),
    ('strings', trtshim_bytes),
    ('out_of_memory', c_bool),
]

trtshim_result = struct_trtshim_result# headers/trtshim.h: 216

# headers/trtshim.h: 218
for _lib in _libs.values():
    if not _lib.has("trtshim_result_free", "cdecl"):
        continue
    trtshim_result_free = _lib.get("trtshim_result_free", "cdecl")
    trtshim_result_free.argtypes = [POINTER(trtshim_result)]
    trtshim_result_free.restype = None
    break

# headers/trtshim.h: 223
for _lib in _libs.values():
    if not _lib.has("trtshim_locate", "cdecl"):
        continue
    trtshim_locate = _lib.get("trtshim_locate", "cdecl")
    trtshim_locate.argtypes = [String, c_bool]
    trtshim_locate.restype = c_char_p
    break

# headers/trtshim.h: 225
for _lib in _libs.values():
    if not _lib.has("trtshim_open", "cdecl"):
        continue
    trtshim_open = _lib.get("trtshim_open", "cdecl")
    trtshim_open.argtypes = [String, String]
    trtshim_open.restype = c_char_p
    break

# headers/trtshim.h: 226
for _lib in _libs.values():
    if not _lib.has("trtshim_version", "cdecl"):
        continue
    trtshim_version = _lib.get("trtshim_version", "cdecl")
    trtshim_version.argtypes = []
    trtshim_version.restype = c_int32
    break

# headers/trtshim.h: 228
for _lib in _libs.values():
    if not _lib.has("trtshim_set_layout", "cdecl"):
        continue
    trtshim_set_layout = _lib.get("trtshim_set_layout", "cdecl")
    trtshim_set_layout.argtypes = [POINTER(c_int32), c_bool, c_bool]
    trtshim_set_layout.restype = None
    break

# headers/trtshim.h: 230
for _lib in _libs.values():
    if not _lib.has("trtshim_delete", "cdecl"):
        continue
    trtshim_delete = _lib.get("trtshim_delete", "cdecl")
    trtshim_delete.argtypes = [POINTER(None)]
    trtshim_delete.restype = None
    break

# headers/trtshim.h: 234
for _lib in _libs.values():
    if not _lib.has("trtshim_plugins_init_standard", "cdecl"):
        continue
    trtshim_plugins_init_standard = _lib.get("trtshim_plugins_init_standard", "cdecl")
    trtshim_plugins_init_standard.argtypes = [String]
    trtshim_plugins_init_standard.restype = c_bool
    break

# headers/trtshim.h: 236
for _lib in _libs.values():
    if not _lib.has("trtshim_plugins_probe", "cdecl"):
        continue
    trtshim_plugins_probe = _lib.get("trtshim_plugins_probe", "cdecl")
    trtshim_plugins_probe.argtypes = [String]
    trtshim_plugins_probe.restype = c_int32
    break

# headers/trtshim.h: 237
for _lib in _libs.values():
    if not _lib.has("trtshim_plugins_load", "cdecl"):
        continue
    trtshim_plugins_load = _lib.get("trtshim_plugins_load", "cdecl")
    trtshim_plugins_load.argtypes = [String]
    trtshim_plugins_load.restype = c_bool
    break

# headers/trtshim.h: 238
for _lib in _libs.values():
    if not _lib.has("trtshim_plugins_count", "cdecl"):
        continue
    trtshim_plugins_count = _lib.get("trtshim_plugins_count", "cdecl")
    trtshim_plugins_count.argtypes = []
    trtshim_plugins_count.restype = c_int32
    break

# headers/trtshim.h: 239
for _lib in _libs.values():
    if not _lib.has("trtshim_plugins_have", "cdecl"):
        continue
    trtshim_plugins_have = _lib.get("trtshim_plugins_have", "cdecl")
    trtshim_plugins_have.argtypes = [String, String, String]
    trtshim_plugins_have.restype = c_bool
    break

enum_trtshim_event = c_int# headers/trtshim.h: 244

TRTSHIM_PHASE_START = 5# headers/trtshim.h: 244

TRTSHIM_PHASE_STEP = (TRTSHIM_PHASE_START + 1)# headers/trtshim.h: 244

TRTSHIM_PHASE_FINISH = (TRTSHIM_PHASE_STEP + 1)# headers/trtshim.h: 244

# headers/trtshim.h: 247
for _lib in _libs.values():
    if not _lib.has("trtshim_listen", "cdecl"):
        continue
    trtshim_listen = _lib.get("trtshim_listen", "cdecl")
    trtshim_listen.argtypes = [uint64_t, c_int32]
    trtshim_listen.restype = None
    break

# headers/trtshim.h: 248
for _lib in _libs.values():
    if not _lib.has("trtshim_events_pending", "cdecl"):
        continue
    trtshim_events_pending = _lib.get("trtshim_events_pending", "cdecl")
    trtshim_events_pending.argtypes = []
    trtshim_events_pending.restype = c_bool
    break

# headers/trtshim.h: 250
for _lib in _libs.values():
    if not _lib.has("trtshim_events_take", "cdecl"):
        continue
    trtshim_events_take = _lib.get("trtshim_events_take", "cdecl")
    trtshim_events_take.argtypes = [uint64_t, POINTER(trtshim_result)]
    trtshim_events_take.restype = None
    break

# headers/trtshim.h: 259
class struct_trtshim_monitor(Structure):
    pass

struct_trtshim_monitor.__slots__ = [
    'vtable',
    'tag',
    'cancelled',
]
struct_trtshim_monitor._fields_ = [
    ('vtable', POINTER(None)),
    ('tag', uint64_t),
    ('cancelled', c_bool),
]

trtshim_monitor = struct_trtshim_monitor# headers/trtshim.h: 259

# headers/trtshim.h: 261
for _lib in _libs.values():
    if not _lib.has("trtshim_builder_create", "cdecl"):
        continue
    trtshim_builder_create = _lib.get("trtshim_builder_create", "cdecl")
    trtshim_builder_create.argtypes = []
    trtshim_builder_create.restype = POINTER(trtshim_builder)
    break

# headers/trtshim.h: 262
for _lib in _libs.values():
    if not _lib.has("trtshim_builder_network", "cdecl"):
        continue
    trtshim_builder_network = _lib.get("trtshim_builder_network", "cdecl")
    trtshim_builder_network.argtypes = [POINTER(trtshim_builder), uint32_t]
    trtshim_builder_network.restype = POINTER(trtshim_network)
    break

# headers/trtshim.h: 263
for _lib in _libs.values():
    if not _lib.has("trtshim_builder_config", "cdecl"):
        continue
    trtshim_builder_config = _lib.get("trtshim_builder_config", "cdecl")
    trtshim_builder_config.argtypes = [POINTER(trtshim_builder)]
    trtshim_builder_config.restype = POINTER(trtshim_config)
    break

# headers/trtshim.h: 264
for _lib in _libs.values():
    if not _lib.has("trtshim_builder_profile", "cdecl"):
        continue
    trtshim_builder_profile = _lib.get("trtshim_builder_profile", "cdecl")
    trtshim_builder_profile.argtypes = [POINTER(trtshim_builder)]
    trtshim_builder_profile.restype = POINTER(trtshim_profile)
    break

# headers/trtshim.h: 265
for _lib in _libs.values():
    if not _lib.has("trtshim_builder_build", "cdecl"):
        continue
    trtshim_builder_build = _lib.get("trtshim_builder_build", "cdecl")
    trtshim_builder_build.argtypes = [POINTER(trtshim_builder), POINTER(trtshim_network), POINTER(trtshim_config)]
    trtshim_builder_build.restype = POINTER(trtshim_host_memory)
    break

# headers/trtshim.h: 268
for _lib in _libs.values():
    if not _lib.has("trtshim_builder_stream", "cdecl"):
        continue
    trtshim_builder_stream = _lib.get("trtshim_builder_stream", "cdecl")
    trtshim_builder_stream.argtypes = [POINTER(trtshim_builder), POINTER(trtshim_network), POINTER(trtshim_config), c_int32]
    trtshim_builder_stream.restype = c_int32
    break

# headers/trtshim.h: 270
for _lib in _libs.values():
    if not _lib.has("trtshim_host_memory_address", "cdecl"):
        continue
    trtshim_host_memory_address = _lib.get("trtshim_host_memory_address", "cdecl")
    trtshim_host_memory_address.argtypes = [POINTER(trtshim_host_memory)]
    trtshim_host_memory_address.restype = uint64_t
    break

# headers/trtshim.h: 271
for _lib in _libs.values():
    if not _lib.has("trtshim_host_memory_size", "cdecl"):
        continue
    trtshim_host_memory_size = _lib.get("trtshim_host_memory_size", "cdecl")
    trtshim_host_memory_size.argtypes = [POINTER(trtshim_host_memory)]
    trtshim_host_memory_size.restype = c_size_t
    break

# headers/trtshim.h: 273
for _lib in _libs.values():
    if not _lib.has("trtshim_config_flags", "cdecl"):
        continue
    trtshim_config_flags = _lib.get("trtshim_config_flags", "cdecl")
    trtshim_config_flags.argtypes = [POINTER(trtshim_config)]
    trtshim_config_flags.restype = uint32_t
    break

# headers/trtshim.h: 274
for _lib in _libs.values():
    if not _lib.has("trtshim_config_set_flags", "cdecl"):
        continue
    trtshim_config_set_flags = _lib.get("trtshim_config_set_flags", "cdecl")
    trtshim_config_set_flags.argtypes = [POINTER(trtshim_config), uint32_t]
    trtshim_config_set_flags.restype = None
    break

# headers/trtshim.h: 275
for _lib in _libs.values():
    if not _lib.has("trtshim_config_pool_limit", "cdecl"):
        continue
    trtshim_config_pool_limit = _lib.get("trtshim_config_pool_limit", "cdecl")
    trtshim_config_pool_limit.argtypes = [POINTER(trtshim_config), c_int32]
    trtshim_config_pool_limit.restype = c_size_t
    break

# headers/trtshim.h: 276
for _lib in _libs.values():
    if not _lib.has("trtshim_config_set_pool_limit", "cdecl"):
        continue
    trtshim_config_set_pool_limit = _lib.get("trtshim_config_set_pool_limit", "cdecl")
    trtshim_config_set_pool_limit.argtypes = [POINTER(trtshim_config), c_int32, c_size_t]
    trtshim_config_set_pool_limit.restype = None
    break

# headers/trtshim.h: 277
for _lib in _libs.values():
    if not _lib.has("trtshim_config_level", "cdecl"):
        continue
    trtshim_config_level = _lib.get("trtshim_config_level", "cdecl")
    trtshim_config_level.argtypes = [POINTER(trtshim_config)]
    trtshim_config_level.restype = c_int32
    break

# headers/trtshim.h: 278
for _lib in _libs.values():
    if not _lib.has("trtshim_config_set_level", "cdecl"):
        continue
    trtshim_config_set_level = _lib.get("trtshim_config_set_level", "cdecl")
    trtshim_config_set_level.argtypes = [POINTER(trtshim_config), c_int32]
    trtshim_config_set_level.restype = None
    break

# headers/trtshim.h: 279
for _lib in _libs.values():
    if not _lib.has("trtshim_config_target_count", "cdecl"):
        continue
    trtshim_config_target_count = _lib.get("trtshim_config_target_count", "cdecl")
    trtshim_config_target_count.argtypes = [POINTER(trtshim_config)]
    trtshim_config_target_count.restype = c_int32
    break

# headers/trtshim.h: 280
for _lib in _libs.values():
    if not _lib.has("trtshim_config_set_target_count", "cdecl"):
        continue
    trtshim_config_set_target_count = _lib.get("trtshim_config_set_target_count", "cdecl")
    trtshim_config_set_target_count.argtypes = [POINTER(trtshim_config), c_int32]
    trtshim_config_set_target_count.restype = c_bool
    break

# headers/trtshim.h: 281
for _lib in _libs.values():
    if not _lib.has("trtshim_config_target", "cdecl"):
        continue
    trtshim_config_target = _lib.get("trtshim_config_target", "cdecl")
    trtshim_config_target.argtypes = [POINTER(trtshim_config), c_int32]
    trtshim_config_target.restype = c_int32
    break

# headers/trtshim.h: 282
for _lib in _libs.values():
    if not _lib.has("trtshim_config_set_target", "cdecl"):
        continue
    trtshim_config_set_target = _lib.get("trtshim_config_set_target", "cdecl")
    trtshim_config_set_target.argtypes = [POINTER(trtshim_config), c_int32, c_int32]
    trtshim_config_set_target.restype = c_bool
    break

# headers/trtshim.h: 283
for _lib in _libs.values():
    if not _lib.has("trtshim_config_add_profile", "cdecl"):
        continue
    trtshim_config_add_profile = _lib.get("trtshim_config_add_profile", "cdecl")
    trtshim_config_add_profile.argtypes = [POINTER(trtshim_config), POINTER(trtshim_profile)]
    trtshim_config_add_profile.restype = c_int32
    break

# headers/trtshim.h: 284
for _lib in _libs.values():
    if not _lib.has("trtshim_config_create_cache", "cdecl"):
        continue
    trtshim_config_create_cache = _lib.get("trtshim_config_create_cache", "cdecl")
    trtshim_config_create_cache.argtypes = [POINTER(trtshim_config), POINTER(None), c_size_t]
    trtshim_config_create_cache.restype = POINTER(trtshim_timing_cache)
    break

# headers/trtshim.h: 286
for _lib in _libs.values():
    if not _lib.has("trtshim_config_set_cache", "cdecl"):
        continue
    trtshim_config_set_cache = _lib.get("trtshim_config_set_cache", "cdecl")
    trtshim_config_set_cache.argtypes = [POINTER(trtshim_config), POINTER(trtshim_timing_cache), c_bool]
    trtshim_config_set_cache.restype = c_bool
    break

# headers/trtshim.h: 288
for _lib in _libs.values():
    if not _lib.has("trtshim_config_set_plugins", "cdecl"):
        continue
    trtshim_config_set_plugins = _lib.get("trtshim_config_set_plugins", "cdecl")
    trtshim_config_set_plugins.argtypes = [POINTER(trtshim_config), POINTER(None), c_int32]
    trtshim_config_set_plugins.restype = None
    break

# headers/trtshim.h: 289
for _lib in _libs.values():
    if not _lib.has("trtshim_config_set_monitor", "cdecl"):
        continue
    trtshim_config_set_monitor = _lib.get("trtshim_config_set_monitor", "cdecl")
    trtshim_config_set_monitor.argtypes = [POINTER(trtshim_config), POINTER(trtshim_monitor)]
    trtshim_config_set_monitor.restype = None
    break

# headers/trtshim.h: 290
for _lib in _libs.values():
    if not _lib.has("trtshim_timing_cache_serialize", "cdecl"):
        continue
    trtshim_timing_cache_serialize = _lib.get("trtshim_timing_cache_serialize", "cdecl")
    trtshim_timing_cache_serialize.argtypes = [POINTER(trtshim_timing_cache)]
    trtshim_timing_cache_serialize.restype = POINTER(trtshim_host_memory)
    break

# headers/trtshim.h: 291
for _lib in _libs.values():
    if not _lib.has("trtshim_profile_set_shape", "cdecl"):
        continue
    trtshim_profile_set_shape = _lib.get("trtshim_profile_set_shape", "cdecl")
    trtshim_profile_set_shape.argtypes = [POINTER(trtshim_profile), String, c_int32, POINTER(trtshim_dims)]
    trtshim_profile_set_shape.restype = c_bool
    break

# headers/trtshim.h: 293
for _lib in _libs.values():
    if not _lib.has("trtshim_profile_set_values", "cdecl"):
        continue
    trtshim_profile_set_values = _lib.get("trtshim_profile_set_values", "cdecl")
    trtshim_profile_set_values.argtypes = [POINTER(trtshim_profile), String, c_int32, POINTER(c_int64), c_int32]
    trtshim_profile_set_values.restype = c_bool
    break

enum_trtshim_record = c_int# headers/trtshim.h: 301

TRTSHIM_TENSOR_NUMBERS = 11# headers/trtshim.h: 301

# headers/trtshim.h: 303
for _lib in _libs.values():
    if not _lib.has("trtshim_network_input_count", "cdecl"):
        continue
    trtshim_network_input_count = _lib.get("trtshim_network_input_count", "cdecl")
    trtshim_network_input_count.argtypes = [POINTER(trtshim_network)]
    trtshim_network_input_count.restype = c_int32
    break

# headers/trtshim.h: 304
for _lib in _libs.values():
    if not _lib.has("trtshim_network_input", "cdecl"):
        continue
    trtshim_network_input = _lib.get("trtshim_network_input", "cdecl")
    trtshim_network_input.argtypes = [POINTER(trtshim_network), c_int32]
    trtshim_network_input.restype = POINTER(trtshim_tensor)
    break

# headers/trtshim.h: 305
for _lib in _libs.values():
    if not _lib.has("trtshim_network_output_count", "cdecl"):
        continue
    trtshim_network_output_count = _lib.get("trtshim_network_output_count", "cdecl")
    trtshim_network_output_count.argtypes = [POINTER(trtshim_network)]
    trtshim_network_output_count.restype = c_int32
    break

# headers/trtshim.h: 306
for _lib in _libs.values():
    if not _lib.has("trtshim_network_output", "cdecl"):
        continue
    trtshim_network_output = _lib.get("trtshim_network_output", "cdecl")
    trtshim_network_output.argtypes = [POINTER(trtshim_network), c_int32]
    trtshim_network_output.restype = POINTER(trtshim_tensor)
    break

# headers/trtshim.h: 307
for _lib in _libs.values():
    if not _lib.has("trtshim_network_layer_count", "cdecl"):
        continue
    trtshim_network_layer_count = _lib.get("trtshim_network_layer_count", "cdecl")
    trtshim_network_layer_count.argtypes = [POINTER(trtshim_network)]
    trtshim_network_layer_count.restype = c_int32
    break

# headers/trtshim.h: 308
for _lib in _libs.values():
    if not _lib.has("trtshim_network_mark_refittable", "cdecl"):
        continue
    trtshim_network_mark_refittable = _lib.get("trtshim_network_mark_refittable", "cdecl")
    trtshim_network_mark_refittable.argtypes = [POINTER(trtshim_network), String]
    trtshim_network_mark_refittable.restype = c_bool
    break

# headers/trtshim.h: 309
for _lib in _libs.values():
    if not _lib.has("trtshim_network_name_weights", "cdecl"):
        continue
    trtshim_network_name_weights = _lib.get("trtshim_network_name_weights", "cdecl")
    trtshim_network_name_weights.argtypes = [POINTER(trtshim_network), POINTER(trtshim_weights), String]
    trtshim_network_name_weights.restype = c_bool
    break

# headers/trtshim.h: 312
for _lib in _libs.values():
    if not _lib.has("trtshim_network_constant", "cdecl"):
        continue
    trtshim_network_constant = _lib.get("trtshim_network_constant", "cdecl")
    trtshim_network_constant.argtypes = [POINTER(trtshim_network), c_int32, POINTER(trtshim_weights)]
    trtshim_network_constant.restype = None
    break

# headers/trtshim.h: 315
for _lib in _libs.values():
    if not _lib.has("trtshim_network_layers", "cdecl"):
        continue
    trtshim_network_layers = _lib.get("trtshim_network_layers", "cdecl")
    trtshim_network_layers.argtypes = [POINTER(trtshim_network), POINTER(trtshim_result), POINTER(trtshim_result), POINTER(trtshim_result)]
    trtshim_network_layers.restype = None
    break

# headers/trtshim.h: 317
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_record", "cdecl"):
        continue
    trtshim_tensor_record = _lib.get("trtshim_tensor_record", "cdecl")
    trtshim_tensor_record.argtypes = [POINTER(trtshim_tensor), POINTER(trtshim_result)]
    trtshim_tensor_record.restype = None
    break

# headers/trtshim.h: 318
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_name", "cdecl"):
        continue
    trtshim_tensor_name = _lib.get("trtshim_tensor_name", "cdecl")
    trtshim_tensor_name.argtypes = [POINTER(trtshim_tensor)]
    trtshim_tensor_name.restype = c_char_p
    break

# headers/trtshim.h: 319
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_dim_name", "cdecl"):
        continue
    trtshim_tensor_dim_name = _lib.get("trtshim_tensor_dim_name", "cdecl")
    trtshim_tensor_dim_name.argtypes = [POINTER(trtshim_tensor), c_int32]
    trtshim_tensor_dim_name.restype = c_char_p
    break

# headers/trtshim.h: 320
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_location", "cdecl"):
        continue
    trtshim_tensor_location = _lib.get("trtshim_tensor_location", "cdecl")
    trtshim_tensor_location.argtypes = [POINTER(trtshim_tensor)]
    trtshim_tensor_location.restype = c_int32
    break

# headers/trtshim.h: 321
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_formats", "cdecl"):
        continue
    trtshim_tensor_formats = _lib.get("trtshim_tensor_formats", "cdecl")
    trtshim_tensor_formats.argtypes = [POINTER(trtshim_tensor)]
    trtshim_tensor_formats.restype = uint32_t
    break

# headers/trtshim.h: 322
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_set_formats", "cdecl"):
        continue
    trtshim_tensor_set_formats = _lib.get("trtshim_tensor_set_formats", "cdecl")
    trtshim_tensor_set_formats.argtypes = [POINTER(trtshim_tensor), uint32_t]
    trtshim_tensor_set_formats.restype = None
    break

# headers/trtshim.h: 323
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_set_type", "cdecl"):
        continue
    trtshim_tensor_set_type = _lib.get("trtshim_tensor_set_type", "cdecl")
    trtshim_tensor_set_type.argtypes = [POINTER(trtshim_tensor), c_int32]
    trtshim_tensor_set_type.restype = None
    break

# headers/trtshim.h: 324
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_is_input", "cdecl"):
        continue
    trtshim_tensor_is_input = _lib.get("trtshim_tensor_is_input", "cdecl")
    trtshim_tensor_is_input.argtypes = [POINTER(trtshim_tensor)]
    trtshim_tensor_is_input.restype = c_bool
    break

# headers/trtshim.h: 325
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_is_output", "cdecl"):
        continue
    trtshim_tensor_is_output = _lib.get("trtshim_tensor_is_output", "cdecl")
    trtshim_tensor_is_output.argtypes = [POINTER(trtshim_tensor)]
    trtshim_tensor_is_output.restype = c_bool
    break

# headers/trtshim.h: 326
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_is_shape", "cdecl"):
        continue
    trtshim_tensor_is_shape = _lib.get("trtshim_tensor_is_shape", "cdecl")
    trtshim_tensor_is_shape.argtypes = [POINTER(trtshim_tensor)]
    trtshim_tensor_is_shape.restype = c_bool
    break

# headers/trtshim.h: 327
for _lib in _libs.values():
    if not _lib.has("trtshim_tensor_is_execution", "cdecl"):
        continue
    trtshim_tensor_is_execution = _lib.get("trtshim_tensor_is_execution", "cdecl")
    trtshim_tensor_is_execution.argtypes = [POINTER(trtshim_tensor)]
    trtshim_tensor_is_execution.restype = c_bool
    break

# headers/trtshim.h: 331
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_create", "cdecl"):
        continue
    trtshim_parser_create = _lib.get("trtshim_parser_create", "cdecl")
    trtshim_parser_create.argtypes = [POINTER(trtshim_network)]
    trtshim_parser_create.restype = POINTER(trtshim_parser)
    break

# headers/trtshim.h: 332
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_delete", "cdecl"):
        continue
    trtshim_parser_delete = _lib.get("trtshim_parser_delete", "cdecl")
    trtshim_parser_delete.argtypes = [POINTER(trtshim_parser)]
    trtshim_parser_delete.restype = None
    break

# headers/trtshim.h: 333
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_parse", "cdecl"):
        continue
    trtshim_parser_parse = _lib.get("trtshim_parser_parse", "cdecl")
    trtshim_parser_parse.argtypes = [POINTER(trtshim_parser), POINTER(None), c_size_t, String]
    trtshim_parser_parse.restype = c_bool
    break

# headers/trtshim.h: 334
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_parse_legacy", "cdecl"):
        continue
    trtshim_parser_parse_legacy = _lib.get("trtshim_parser_parse_legacy", "cdecl")
    trtshim_parser_parse_legacy.argtypes = [POINTER(trtshim_parser), POINTER(None), c_size_t]
    trtshim_parser_parse_legacy.restype = c_bool
    break

# headers/trtshim.h: 335
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_load", "cdecl"):
        continue
    trtshim_parser_load = _lib.get("trtshim_parser_load", "cdecl")
    trtshim_parser_load.argtypes = [POINTER(trtshim_parser), POINTER(None), c_size_t, String]
    trtshim_parser_load.restype = c_bool
    break

# headers/trtshim.h: 336
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_load_initializer", "cdecl"):
        continue
    trtshim_parser_load_initializer = _lib.get("trtshim_parser_load_initializer", "cdecl")
    trtshim_parser_load_initializer.argtypes = [POINTER(trtshim_parser), String, POINTER(None), c_size_t]
    trtshim_parser_load_initializer.restype = c_bool
    break

# headers/trtshim.h: 338
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_parse_loaded", "cdecl"):
        continue
    trtshim_parser_parse_loaded = _lib.get("trtshim_parser_parse_loaded", "cdecl")
    trtshim_parser_parse_loaded.argtypes = [POINTER(trtshim_parser)]
    trtshim_parser_parse_loaded.restype = c_bool
    break

# headers/trtshim.h: 339
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_supports_operator", "cdecl"):
        continue
    trtshim_parser_supports_operator = _lib.get("trtshim_parser_supports_operator", "cdecl")
    trtshim_parser_supports_operator.argtypes = [POINTER(trtshim_parser), String]
    trtshim_parser_supports_operator.restype = c_bool
    break

# headers/trtshim.h: 341
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_supports_model", "cdecl"):
        continue
    trtshim_parser_supports_model = _lib.get("trtshim_parser_supports_model", "cdecl")
    trtshim_parser_supports_model.argtypes = [POINTER(trtshim_parser), POINTER(None), c_size_t, String, POINTER(trtshim_result)]
    trtshim_parser_supports_model.restype = c_bool
    break

# headers/trtshim.h: 346
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_errors", "cdecl"):
        continue
    trtshim_parser_errors = _lib.get("trtshim_parser_errors", "cdecl")
    trtshim_parser_errors.argtypes = [POINTER(trtshim_parser), POINTER(trtshim_result)]
    trtshim_parser_errors.restype = None
    break

# headers/trtshim.h: 347
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_clear_errors", "cdecl"):
        continue
    trtshim_parser_clear_errors = _lib.get("trtshim_parser_clear_errors", "cdecl")
    trtshim_parser_clear_errors.argtypes = [POINTER(trtshim_parser)]
    trtshim_parser_clear_errors.restype = None
    break

# headers/trtshim.h: 348
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_flags", "cdecl"):
        continue
    trtshim_parser_flags = _lib.get("trtshim_parser_flags", "cdecl")
    trtshim_parser_flags.argtypes = [POINTER(trtshim_parser)]
    trtshim_parser_flags.restype = uint32_t
    break

# headers/trtshim.h: 349
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_set_flags", "cdecl"):
        continue
    trtshim_parser_set_flags = _lib.get("trtshim_parser_set_flags", "cdecl")
    trtshim_parser_set_flags.argtypes = [POINTER(trtshim_parser), uint32_t]
    trtshim_parser_set_flags.restype = None
    break

# headers/trtshim.h: 350
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_layer_output", "cdecl"):
        continue
    trtshim_parser_layer_output = _lib.get("trtshim_parser_layer_output", "cdecl")
    trtshim_parser_layer_output.argtypes = [POINTER(trtshim_parser), String, c_int64]
    trtshim_parser_layer_output.restype = POINTER(trtshim_tensor)
    break

# headers/trtshim.h: 351
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_plugin_libraries", "cdecl"):
        continue
    trtshim_parser_plugin_libraries = _lib.get("trtshim_parser_plugin_libraries", "cdecl")
    trtshim_parser_plugin_libraries.argtypes = [POINTER(trtshim_parser), POINTER(trtshim_result)]
    trtshim_parser_plugin_libraries.restype = None
    break

# headers/trtshim.h: 352
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_set_config", "cdecl"):
        continue
    trtshim_parser_set_config = _lib.get("trtshim_parser_set_config", "cdecl")
    trtshim_parser_set_config.argtypes = [POINTER(trtshim_parser), POINTER(trtshim_config)]
    trtshim_parser_set_config.restype = c_bool
    break

# headers/trtshim.h: 354
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_refitter_create", "cdecl"):
        continue
    trtshim_parser_refitter_create = _lib.get("trtshim_parser_refitter_create", "cdecl")
    trtshim_parser_refitter_create.argtypes = [POINTER(trtshim_refitter)]
    trtshim_parser_refitter_create.restype = POINTER(trtshim_parser_refitter)
    break

# headers/trtshim.h: 355
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_refitter_delete", "cdecl"):
        continue
    trtshim_parser_refitter_delete = _lib.get("trtshim_parser_refitter_delete", "cdecl")
    trtshim_parser_refitter_delete.argtypes = [POINTER(trtshim_parser_refitter)]
    trtshim_parser_refitter_delete.restype = None
    break

# headers/trtshim.h: 356
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_refitter_refit", "cdecl"):
        continue
    trtshim_parser_refitter_refit = _lib.get("trtshim_parser_refitter_refit", "cdecl")
    trtshim_parser_refitter_refit.argtypes = [POINTER(trtshim_parser_refitter), POINTER(None), c_size_t, String]
    trtshim_parser_refitter_refit.restype = c_bool
    break

# headers/trtshim.h: 358
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_refitter_load", "cdecl"):
        continue
    trtshim_parser_refitter_load = _lib.get("trtshim_parser_refitter_load", "cdecl")
    trtshim_parser_refitter_load.argtypes = [POINTER(trtshim_parser_refitter), POINTER(None), c_size_t, String]
    trtshim_parser_refitter_load.restype = c_bool
    break

# headers/trtshim.h: 360
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_refitter_load_initializer", "cdecl"):
        continue
    trtshim_parser_refitter_load_initializer = _lib.get("trtshim_parser_refitter_load_initializer", "cdecl")
    trtshim_parser_refitter_load_initializer.argtypes = [POINTER(trtshim_parser_refitter), String, POINTER(None), c_size_t]
    trtshim_parser_refitter_load_initializer.restype = c_bool
    break

# headers/trtshim.h: 362
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_refitter_refit_loaded", "cdecl"):
        continue
    trtshim_parser_refitter_refit_loaded = _lib.get("trtshim_parser_refitter_refit_loaded", "cdecl")
    trtshim_parser_refitter_refit_loaded.argtypes = [POINTER(trtshim_parser_refitter)]
    trtshim_parser_refitter_refit_loaded.restype = c_bool
    break

# headers/trtshim.h: 363
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_refitter_errors", "cdecl"):
        continue
    trtshim_parser_refitter_errors = _lib.get("trtshim_parser_refitter_errors", "cdecl")
    trtshim_parser_refitter_errors.argtypes = [POINTER(trtshim_parser_refitter), POINTER(trtshim_result)]
    trtshim_parser_refitter_errors.restype = None
    break

# headers/trtshim.h: 364
for _lib in _libs.values():
    if not _lib.has("trtshim_parser_refitter_clear_errors", "cdecl"):
        continue
    trtshim_parser_refitter_clear_errors = _lib.get("trtshim_parser_refitter_clear_errors", "cdecl")
    trtshim_parser_refitter_clear_errors.argtypes = [POINTER(trtshim_parser_refitter)]
    trtshim_parser_refitter_clear_errors.restype = None
    break

# headers/trtshim.h: 377
class struct_trtshim_output(Structure):
    pass

struct_trtshim_output.__slots__ = [
    'vtable',
    'address',
    'capacity',
    'needed',
    'shape',
]
struct_trtshim_output._fields_ = [
    ('vtable', POINTER(None)),
    ('address', uint64_t),
    ('capacity', uint64_t),
    ('needed', uint64_t),
    ('shape', trtshim_dims),
]

trtshim_output = struct_trtshim_output# headers/trtshim.h: 377

# headers/trtshim.h: 379
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_create", "cdecl"):
        continue
    trtshim_runtime_create = _lib.get("trtshim_runtime_create", "cdecl")
    trtshim_runtime_create.argtypes = []
    trtshim_runtime_create.restype = POINTER(trtshim_runtime)
    break

# headers/trtshim.h: 380
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_allow_host_code", "cdecl"):
        continue
    trtshim_runtime_allow_host_code = _lib.get("trtshim_runtime_allow_host_code", "cdecl")
    trtshim_runtime_allow_host_code.argtypes = [POINTER(trtshim_runtime), c_bool]
    trtshim_runtime_allow_host_code.restype = None
    break

# headers/trtshim.h: 381
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_header_size", "cdecl"):
        continue
    trtshim_runtime_header_size = _lib.get("trtshim_runtime_header_size", "cdecl")
    trtshim_runtime_header_size.argtypes = [POINTER(trtshim_runtime)]
    trtshim_runtime_header_size.restype = c_int64
    break

# headers/trtshim.h: 382
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_validity", "cdecl"):
        continue
    trtshim_runtime_validity = _lib.get("trtshim_runtime_validity", "cdecl")
    trtshim_runtime_validity.argtypes = [POINTER(trtshim_runtime), POINTER(None), c_int64, POINTER(uint64_t)]
    trtshim_runtime_validity.restype = c_int32
    break

# headers/trtshim.h: 384
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_load", "cdecl"):
        continue
    trtshim_runtime_load = _lib.get("trtshim_runtime_load", "cdecl")
    trtshim_runtime_load.argtypes = [POINTER(trtshim_runtime), POINTER(None), c_size_t]
    trtshim_runtime_load.restype = POINTER(trtshim_engine)
    break

# headers/trtshim.h: 386
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_tensor_count", "cdecl"):
        continue
    trtshim_engine_tensor_count = _lib.get("trtshim_engine_tensor_count", "cdecl")
    trtshim_engine_tensor_count.argtypes = [POINTER(trtshim_engine)]
    trtshim_engine_tensor_count.restype = c_int32
    break

# headers/trtshim.h: 387
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_tensor_name", "cdecl"):
        continue
    trtshim_engine_tensor_name = _lib.get("trtshim_engine_tensor_name", "cdecl")
    trtshim_engine_tensor_name.argtypes = [POINTER(trtshim_engine), c_int32]
    trtshim_engine_tensor_name.restype = c_char_p
    break

# headers/trtshim.h: 388
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_tensor_mode", "cdecl"):
        continue
    trtshim_engine_tensor_mode = _lib.get("trtshim_engine_tensor_mode", "cdecl")
    trtshim_engine_tensor_mode.argtypes = [POINTER(trtshim_engine), String]
    trtshim_engine_tensor_mode.restype = c_int32
    break

# headers/trtshim.h: 389
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_tensor_type", "cdecl"):
        continue
    trtshim_engine_tensor_type = _lib.get("trtshim_engine_tensor_type", "cdecl")
    trtshim_engine_tensor_type.argtypes = [POINTER(trtshim_engine), String]
    trtshim_engine_tensor_type.restype = c_int32
    break

# headers/trtshim.h: 390
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_tensor_location", "cdecl"):
        continue
    trtshim_engine_tensor_location = _lib.get("trtshim_engine_tensor_location", "cdecl")
    trtshim_engine_tensor_location.argtypes = [POINTER(trtshim_engine), String]
    trtshim_engine_tensor_location.restype = c_int32
    break

# headers/trtshim.h: 391
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_tensor_format", "cdecl"):
        continue
    trtshim_engine_tensor_format = _lib.get("trtshim_engine_tensor_format", "cdecl")
    trtshim_engine_tensor_format.argtypes = [POINTER(trtshim_engine), String]
    trtshim_engine_tensor_format.restype = c_int32
    break

# headers/trtshim.h: 392
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_tensor_is_shape", "cdecl"):
        continue
    trtshim_engine_tensor_is_shape = _lib.get("trtshim_engine_tensor_is_shape", "cdecl")
    trtshim_engine_tensor_is_shape.argtypes = [POINTER(trtshim_engine), String]
    trtshim_engine_tensor_is_shape.restype = c_bool
    break

# headers/trtshim.h: 393
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_tensor_shape", "cdecl"):
        continue
    trtshim_engine_tensor_shape = _lib.get("trtshim_engine_tensor_shape", "cdecl")
    trtshim_engine_tensor_shape.argtypes = [POINTER(trtshim_engine), String, POINTER(trtshim_dims)]
    trtshim_engine_tensor_shape.restype = None
    break

# headers/trtshim.h: 394
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_profile_count", "cdecl"):
        continue
    trtshim_engine_profile_count = _lib.get("trtshim_engine_profile_count", "cdecl")
    trtshim_engine_profile_count.argtypes = [POINTER(trtshim_engine)]
    trtshim_engine_profile_count.restype = c_int32
    break

# headers/trtshim.h: 395
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_profile_shape", "cdecl"):
        continue
    trtshim_engine_profile_shape = _lib.get("trtshim_engine_profile_shape", "cdecl")
    trtshim_engine_profile_shape.argtypes = [POINTER(trtshim_engine), String, c_int32, c_int32, POINTER(trtshim_dims)]
    trtshim_engine_profile_shape.restype = None
    break

# headers/trtshim.h: 398
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_profile_values", "cdecl"):
        continue
    trtshim_engine_profile_values = _lib.get("trtshim_engine_profile_values", "cdecl")
    trtshim_engine_profile_values.argtypes = [POINTER(trtshim_engine), String, c_int32, c_int32, c_int32, POINTER(trtshim_result)]
    trtshim_engine_profile_values.restype = None
    break

# headers/trtshim.h: 401
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_memory_size", "cdecl"):
        continue
    trtshim_engine_memory_size = _lib.get("trtshim_engine_memory_size", "cdecl")
    trtshim_engine_memory_size.argtypes = [POINTER(trtshim_engine)]
    trtshim_engine_memory_size.restype = c_int64
    break

# headers/trtshim.h: 402
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_is_refittable", "cdecl"):
        continue
    trtshim_engine_is_refittable = _lib.get("trtshim_engine_is_refittable", "cdecl")
    trtshim_engine_is_refittable.argtypes = [POINTER(trtshim_engine)]
    trtshim_engine_is_refittable.restype = c_bool
    break

# headers/trtshim.h: 403
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_statistic", "cdecl"):
        continue
    trtshim_engine_statistic = _lib.get("trtshim_engine_statistic", "cdecl")
    trtshim_engine_statistic.argtypes = [POINTER(trtshim_engine), c_int32]
    trtshim_engine_statistic.restype = c_int64
    break

# headers/trtshim.h: 404
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_context", "cdecl"):
        continue
    trtshim_engine_context = _lib.get("trtshim_engine_context", "cdecl")
    trtshim_engine_context.argtypes = [POINTER(trtshim_engine), c_int32]
    trtshim_engine_context.restype = POINTER(trtshim_context)
    break

# headers/trtshim.h: 405
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_runtime_config", "cdecl"):
        continue
    trtshim_engine_runtime_config = _lib.get("trtshim_engine_runtime_config", "cdecl")
    trtshim_engine_runtime_config.argtypes = [POINTER(trtshim_engine)]
    trtshim_engine_runtime_config.restype = POINTER(trtshim_runtime_config)
    break

# headers/trtshim.h: 406
for _lib in _libs.values():
    if not _lib.has("trtshim_engine_configured_context", "cdecl"):
        continue
    trtshim_engine_configured_context = _lib.get("trtshim_engine_configured_context", "cdecl")
    trtshim_engine_configured_context.argtypes = [POINTER(trtshim_engine), POINTER(trtshim_runtime_config)]
    trtshim_engine_configured_context.restype = POINTER(trtshim_context)
    break

# headers/trtshim.h: 409
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_config_set_allocation", "cdecl"):
        continue
    trtshim_runtime_config_set_allocation = _lib.get("trtshim_runtime_config_set_allocation", "cdecl")
    trtshim_runtime_config_set_allocation.argtypes = [POINTER(trtshim_runtime_config), c_int32]
    trtshim_runtime_config_set_allocation.restype = None
    break

# headers/trtshim.h: 410
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_config_set_specialization", "cdecl"):
        continue
    trtshim_runtime_config_set_specialization = _lib.get("trtshim_runtime_config_set_specialization", "cdecl")
    trtshim_runtime_config_set_specialization.argtypes = [POINTER(trtshim_runtime_config), c_int32]
    trtshim_runtime_config_set_specialization.restype = None
    break

# headers/trtshim.h: 411
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_config_create_cache", "cdecl"):
        continue
    trtshim_runtime_config_create_cache = _lib.get("trtshim_runtime_config_create_cache", "cdecl")
    trtshim_runtime_config_create_cache.argtypes = [POINTER(trtshim_runtime_config)]
    trtshim_runtime_config_create_cache.restype = POINTER(trtshim_runtime_cache)
    break

# headers/trtshim.h: 412
for _lib in _libs.values():
    if not _lib.has("trtshim_runtime_config_set_cache", "cdecl"):
        continue
    trtshim_runtime_config_set_cache = _lib.get("trtshim_runtime_config_set_cache", "cdecl")
    trtshim_runtime_config_set_cache.argtypes = [POINTER(trtshim_runtime_config), POINTER(trtshim_runtime_cache)]
    trtshim_runtime_config_set_cache.restype = c_bool
    break

# headers/trtshim.h: 414
for _lib in _libs.values():
    if not _lib.has("trtshim_context_set_profile", "cdecl"):
        continue
    trtshim_context_set_profile = _lib.get("trtshim_context_set_profile", "cdecl")
    trtshim_context_set_profile.argtypes = [POINTER(trtshim_context), c_int32, uint64_t]
    trtshim_context_set_profile.restype = c_bool
    break

# headers/trtshim.h: 415
for _lib in _libs.values():
    if not _lib.has("trtshim_context_set_memory", "cdecl"):
        continue
    trtshim_context_set_memory = _lib.get("trtshim_context_set_memory", "cdecl")
    trtshim_context_set_memory.argtypes = [POINTER(trtshim_context), uint64_t, c_int64]
    trtshim_context_set_memory.restype = None
    break

# headers/trtshim.h: 416
for _lib in _libs.values():
    if not _lib.has("trtshim_context_set_shape", "cdecl"):
        continue
    trtshim_context_set_shape = _lib.get("trtshim_context_set_shape", "cdecl")
    trtshim_context_set_shape.argtypes = [POINTER(trtshim_context), String, POINTER(trtshim_dims)]
    trtshim_context_set_shape.restype = c_bool
    break

# headers/trtshim.h: 417
for _lib in _libs.values():
    if not _lib.has("trtshim_context_set_address", "cdecl"):
        continue
    trtshim_context_set_address = _lib.get("trtshim_context_set_address", "cdecl")
    trtshim_context_set_address.argtypes = [POINTER(trtshim_context), String, uint64_t]
    trtshim_context_set_address.restype = c_bool
    break

# headers/trtshim.h: 418
for _lib in _libs.values():
    if not _lib.has("trtshim_context_infer_shapes", "cdecl"):
        continue
    trtshim_context_infer_shapes = _lib.get("trtshim_context_infer_shapes", "cdecl")
    trtshim_context_infer_shapes.argtypes = [POINTER(trtshim_context), c_int32, POINTER(None)]
    trtshim_context_infer_shapes.restype = c_int32
    break

# headers/trtshim.h: 419
for _lib in _libs.values():
    if not _lib.has("trtshim_context_tensor_shape", "cdecl"):
        continue
    trtshim_context_tensor_shape = _lib.get("trtshim_context_tensor_shape", "cdecl")
    trtshim_context_tensor_shape.argtypes = [POINTER(trtshim_context), String, POINTER(trtshim_dims)]
    trtshim_context_tensor_shape.restype = None
    break

# headers/trtshim.h: 420
for _lib in _libs.values():
    if not _lib.has("trtshim_context_max_output_size", "cdecl"):
        continue
    trtshim_context_max_output_size = _lib.get("trtshim_context_max_output_size", "cdecl")
    trtshim_context_max_output_size.argtypes = [POINTER(trtshim_context), String]
    trtshim_context_max_output_size.restype = c_int64
    break

# headers/trtshim.h: 421
for _lib in _libs.values():
    if not _lib.has("trtshim_context_set_output", "cdecl"):
        continue
    trtshim_context_set_output = _lib.get("trtshim_context_set_output", "cdecl")
    trtshim_context_set_output.argtypes = [POINTER(trtshim_context), String, POINTER(trtshim_output)]
    trtshim_context_set_output.restype = c_bool
    break

# headers/trtshim.h: 422
for _lib in _libs.values():
    if not _lib.has("trtshim_context_is_capturable", "cdecl"):
        continue
    trtshim_context_is_capturable = _lib.get("trtshim_context_is_capturable", "cdecl")
    trtshim_context_is_capturable.argtypes = [POINTER(trtshim_context), uint64_t]
    trtshim_context_is_capturable.restype = c_bool
    break

# headers/trtshim.h: 423
for _lib in _libs.values():
    if not _lib.has("trtshim_context_enqueue", "cdecl"):
        continue
    trtshim_context_enqueue = _lib.get("trtshim_context_enqueue", "cdecl")
    trtshim_context_enqueue.argtypes = [POINTER(trtshim_context), uint64_t]
    trtshim_context_enqueue.restype = c_bool
    break

# headers/trtshim.h: 425
for _lib in _libs.values():
    if not _lib.has("trtshim_refitter_create", "cdecl"):
        continue
    trtshim_refitter_create = _lib.get("trtshim_refitter_create", "cdecl")
    trtshim_refitter_create.argtypes = [POINTER(trtshim_engine)]
    trtshim_refitter_create.restype = POINTER(trtshim_refitter)
    break

# headers/trtshim.h: 426
for _lib in _libs.values():
    if not _lib.has("trtshim_refitter_names", "cdecl"):
        continue
    trtshim_refitter_names = _lib.get("trtshim_refitter_names", "cdecl")
    trtshim_refitter_names.argtypes = [POINTER(trtshim_refitter), c_bool, POINTER(trtshim_result)]
    trtshim_refitter_names.restype = None
    break

# headers/trtshim.h: 427
for _lib in _libs.values():
    if not _lib.has("trtshim_refitter_prototype", "cdecl"):
        continue
    trtshim_refitter_prototype = _lib.get("trtshim_refitter_prototype", "cdecl")
    trtshim_refitter_prototype.argtypes = [POINTER(trtshim_refitter), String, POINTER(trtshim_weights)]
    trtshim_refitter_prototype.restype = None
    break

# headers/trtshim.h: 428
for _lib in _libs.values():
    if not _lib.has("trtshim_refitter_set", "cdecl"):
        continue
    trtshim_refitter_set = _lib.get("trtshim_refitter_set", "cdecl")
    trtshim_refitter_set.argtypes = [POINTER(trtshim_refitter), String, POINTER(trtshim_weights)]
    trtshim_refitter_set.restype = c_bool
    break

# headers/trtshim.h: 429
for _lib in _libs.values():
    if not _lib.has("trtshim_refitter_refit", "cdecl"):
        continue
    trtshim_refitter_refit = _lib.get("trtshim_refitter_refit", "cdecl")
    trtshim_refitter_refit.argtypes = [POINTER(trtshim_refitter)]
    trtshim_refitter_refit.restype = c_bool
    break

trtshim_builder = struct_trtshim_builder# headers/trtshim.h: 176

trtshim_config = struct_trtshim_config# headers/trtshim.h: 177

trtshim_profile = struct_trtshim_profile# headers/trtshim.h: 178

trtshim_timing_cache = struct_trtshim_timing_cache# headers/trtshim.h: 179

trtshim_host_memory = struct_trtshim_host_memory# headers/trtshim.h: 180

trtshim_network = struct_trtshim_network# headers/trtshim.h: 181

trtshim_tensor = struct_trtshim_tensor# headers/trtshim.h: 182

trtshim_parser = struct_trtshim_parser# headers/trtshim.h: 183

trtshim_runtime = struct_trtshim_runtime# headers/trtshim.h: 184

trtshim_engine = struct_trtshim_engine# headers/trtshim.h: 185

trtshim_runtime_config = struct_trtshim_runtime_config# headers/trtshim.h: 186

trtshim_runtime_cache = struct_trtshim_runtime_cache# headers/trtshim.h: 187

trtshim_context = struct_trtshim_context# headers/trtshim.h: 188

trtshim_refitter = struct_trtshim_refitter# headers/trtshim.h: 189

trtshim_parser_refitter = struct_trtshim_parser_refitter# headers/trtshim.h: 190

trtshim_dims = struct_trtshim_dims# headers/trtshim.h: 196

trtshim_weights = struct_trtshim_weights# headers/trtshim.h: 202

trtshim_bytes = struct_trtshim_bytes# headers/trtshim.h: 210

trtshim_result = struct_trtshim_result# headers/trtshim.h: 216

trtshim_monitor = struct_trtshim_monitor# headers/trtshim.h: 259

trtshim_output = struct_trtshim_output# headers/trtshim.h: 377

# No inserted files

# No prefix-stripping

